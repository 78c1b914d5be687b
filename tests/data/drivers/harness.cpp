// Runs the drivers of `drivers.inc` over one spline and one list of poses, which come on standard
// input. For each driver and pose it prints the four inputs and then the signals.
#include <cstdio>
#include <iostream>
#include "unreal.h"

std::istream& operator>>(std::istream& In, FVector& V) { return In >> V.X >> V.Y >> V.Z; }

USplineComponent Road;
std::vector<FGame> Poses;

template <class TDriver> void Drive()
{
    FGame Game;
    TDriver Driver{};
    Driver.Pawn = Driver.Movement = &Game;
    Driver.Spline = &Road;
    for (const FGame& Pose : Poses)
    {
        Game.Location = Pose.Location;
        Game.Rotator = Pose.Rotator;
        Game.Speed = Pose.Speed;
        Game.Time = Pose.Time;
        Game.DeltaTime = Pose.DeltaTime;
        if (&Pose == &Poses[0]) Driver.BeginPlay();
        Driver.Tick(Game.DeltaTime);
        std::printf("%.17g %.17g %.17g %.17g", Game.Steering, Game.Throttle, Game.Brake, Game.Handbrake);
        for (double Signal : Driver.AllSignals()) std::printf(" %.17g", Signal);
        std::printf("\n");
    }
}

#include "drivers.inc"

int main()
{
    size_t Count;
    std::cin >> Road.bClosed >> Count;
    for (USplineComponent::FSegment S; Count-- > 0; Road.Add(S)) std::cin >> S.Start >> S.Leave >> S.End >> S.Arrive;
    for (FGame P; std::cin >> P.Time >> P.DeltaTime >> P.Location >> P.Rotator.Pitch >> P.Rotator.Yaw >> P.Speed;) Poses.push_back(P);
    DriveAll();
}
