// Drives the exported follower among obstacles. In: the number of the route's points, the points, then for
// each frame dt, x, y, z, yaw, speed, the zone's limit, the number of hits, each hit, and the obstacle's
// edges, free road and depth. Out: steering, throttle and brake for each frame.
#include <cstdio>
#include <fstream>

#include "follower.h"

int main(int, char** Arguments) {
    std::ifstream In(Arguments[1]);
    std::size_t Count;
    In >> Count;
    std::vector<SplineTune::Vec> Points(Count);
    for (auto& Point : Points) In >> Point.X >> Point.Y >> Point.Z;

    SplineTune::Follower Follower;
    SplineTune::Vec At;
    double Dt, Yaw, Speed;
    for (bool bBuilt = false; In >> Dt >> At.X >> At.Y >> At.Z >> Yaw >> Speed >> Follower.ZoneLimit >> Count;) {
        SplineTune::Sighting Seen;
        Seen.Hits.resize(Count);
        for (auto& Hit : Seen.Hits) In >> Hit.Distance >> Hit.Normal.X >> Hit.Normal.Y;
        if (Count > 0) In >> Seen.Edges[0] >> Seen.Edges[1] >> Seen.Free[0] >> Seen.Free[1] >> Seen.Depth;
        bBuilt = bBuilt || Follower.Build(Points, false, At, Yaw);
        const auto Commands = Follower.Tick(At, Yaw, Speed, Dt, Seen);
        std::printf("%.9f %.9f %.9f\n", Commands.Steer, Commands.Throttle, Commands.Brake);
    }
}
