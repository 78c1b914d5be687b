// Drives the exported follower. In: whether the route is closed, its number of points, the points,
// then poses as dt, x, y, z, yaw and speed. Out: progress, steering, throttle and brake for each.
#include <cstdio>
#include <fstream>

#include "follower.h"

int main(int, char** Arguments) {
    std::ifstream In(Arguments[1]);
    bool bClosed;
    std::size_t Count;
    In >> bClosed >> Count;
    std::vector<SplineTune::Vec> Points(Count);
    for (auto& Point : Points) In >> Point.X >> Point.Y >> Point.Z;

    SplineTune::Follower Follower;
    SplineTune::Vec At;
    double Dt, Yaw, Speed;
    for (bool bBuilt = false; In >> Dt >> At.X >> At.Y >> At.Z >> Yaw >> Speed;) {
        bBuilt = bBuilt || Follower.Build(Points, bClosed, At, Yaw);
        const auto Commands = Follower.Tick(At, Yaw, Speed, Dt);
        std::printf("%zu %.9f %.9f %.9f\n", Follower.Progress(), Commands.Steer, Commands.Throttle, Commands.Brake);
    }
}
