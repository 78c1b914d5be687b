// Drives with the driver file that DRIVER_FILE names, on the mock of Unreal's types that the language's tests use.
#pragma once
#include <vector>

#include "../data/drivers/unreal.h"
#include "SplineTuneFollower.h"

struct Component : FComponent {
#include DRIVER_FILE
};

class DriverFile {
public:
    struct Commands { double Steer, Throttle, Brake; };

    // `points` is a loop in centimetres that ends with its first point. It gets the tangents that Unreal gives a spline.
    explicit DriverFile(const std::vector<SplineTune::Vec>& points) {
        const size_t count = points.size() - 1;
        const auto at = [&](size_t i) { return FVector(points[i % count].X, points[i % count].Y, points[i % count].Z); };
        const auto tangent = [&](size_t i) { return (at(i + 1) - at(i + count - 1)) * 0.5; };
        spline.bClosed = true;
        for (size_t i = 0; i < count; ++i) spline.Add({at(i), tangent(i), at(i + 1), tangent(i + 1)});
        component.Pawn = component.Movement = &game;
        component.Spline = &spline;
    }

    Commands Tick(SplineTune::Vec at, double yaw_deg, double speed, double dt) {
        game.Location = FVector(at.X, at.Y, at.Z);
        game.Rotator.Yaw = yaw_deg;
        game.Speed = speed;
        game.DeltaTime = dt;
        if (game.Time == 0) component.BeginPlay();
        component.Tick(dt);
        game.Time += dt;
        return {game.Steering, game.Throttle, game.Brake};
    }

private:
    USplineComponent spline;
    FGame game;
    Component component{};
};
