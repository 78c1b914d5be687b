// As much of Unreal's types as a driver file may use, written plainly, so that g++ can say what a
// driver means. Trigonometry is done in double and rounded, so it does not depend on the C library's float versions.
#pragma once
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <type_traits>
#include <vector>

using int32 = int32_t;
using int64 = int64_t;

#define UPROPERTY(...)
#define UFUNCTION(...)
#define UE_LOG(...)
#define check(...)
#define ensure(Condition) static_cast<bool>(Condition)
#define PI 3.1415926535897932f
#define UE_PI PI
#define KINDA_SMALL_NUMBER 1.e-4f
#define UE_KINDA_SMALL_NUMBER KINDA_SMALL_NUMBER
#define SMALL_NUMBER 1.e-8f

struct FVector2D { double X, Y; FVector2D(double InX, double InY) : X(InX), Y(InY) {} };

struct FMath
{
    template <class... T> using Common = std::common_type_t<T...>;
    template <class T> static T Abs(T A) { return A < 0 ? -A : A + 0; }
    template <class T> static T Sign(T A) { return A > 0 ? 1 : A < 0 ? -1 : 0; }
    template <class T> static T Square(T A) { return A * A; }
    template <class A, class B> static Common<A, B> Min(A X, B Y) { return X < Y ? X : Y; }
    template <class A, class B> static Common<A, B> Max(A X, B Y) { return X > Y ? X : Y; }
    template <class A, class B, class C> static Common<A, B, C> Clamp(A InX, B Low, C High)
    {
        const Common<A, B, C> X = InX;
        return X < Low ? Low : X < High ? X : High;
    }
    template <class A, class B, class U> static Common<A, B> Lerp(A From, B To, U Alpha)
    {
        using T = Common<A, B>;
        return T(T(From) + Alpha * (T(To) - T(From)));
    }
    template <class T> static T Sqrt(T A) { return std::sqrt(A); }
    template <class T> static T Exp(T A) { return std::exp(double(A)); }
    template <class T> static T Sin(T A) { return std::sin(double(A)); }
    template <class T> static T Cos(T A) { return std::cos(double(A)); }
    template <class T> static T Tan(T A) { return std::tan(double(A)); }
    template <class T> static T Atan(T A) { return std::atan(double(A)); }
    template <class T> static T Asin(T A) { return std::asin(Clamp(A, -1.0, 1.0)); }
    template <class T> static T Acos(T A) { return std::acos(Clamp(A, -1.0, 1.0)); }
    template <class A, class B> static Common<A, B> Atan2(A Y, B X) { return std::atan2(double(Y), double(X)); }
    template <class A, class B> static Common<A, B> Pow(A X, B Y) { return std::pow(double(X), double(Y)); }
    template <class A, class B> static Common<A, B> Fmod(A X, B Y) { return Abs(Y) <= SMALL_NUMBER ? 0 : std::fmod(X, Y); }
    static int32 FloorToInt(float A) { return std::floor(A); }
    static int64 FloorToInt(double A) { return std::floor(A); }
    template <class T> static auto CeilToInt(T A) { return FloorToInt(std::ceil(A)); }
    template <class T> static auto RoundToInt(T A) { return FloorToInt(A + T(0.5)); }
    template <class T> static T RadiansToDegrees(T A) { return A * (T(180) / T(M_PI)); }
    template <class T> static T DegreesToRadians(T A) { return A * (T(M_PI) / T(180)); }
    template <class T> static T Unwind(T A, T Half)
    {
        while (A > Half) A -= 2 * Half;
        while (A < -Half) A += 2 * Half;
        return A;
    }
    template <class T> static T UnwindDegrees(T A) { return Unwind<T>(A, 180); }
    template <class T> static T UnwindRadians(T A) { return Unwind<T>(A, M_PI); }
    template <class A, class B> static Common<A, B> FindDeltaAngleDegrees(A From, B To)
    {
        const auto Delta = To - From;
        return Delta > 180 ? Delta - 360 : Delta < -180 ? Delta + 360 : Delta;
    }
    template <class T> static T SmoothStep(T A, T B, T X)
    {
        if (X < A) return 0;
        if (X >= B) return 1;
        const T Share = (X - A) / (B - A);
        return Share * Share * (3 - 2 * Share);
    }
    template <class T> static T FInterpTo(T Now, T Goal, float DeltaTime, float Speed)
    {
        if (Speed <= 0 || Square(Goal - Now) < SMALL_NUMBER) return Goal;
        return Now + (Goal - Now) * Clamp(T(DeltaTime) * Speed, 0, 1);
    }
    template <class T> static T FInterpConstantTo(T Now, T Goal, float DeltaTime, float Speed)
    {
        if (Square(Goal - Now) < SMALL_NUMBER) return Goal;
        const T Step = T(Speed) * DeltaTime;
        return Now + Clamp(Goal - Now, -Step, Step);
    }
    template <class T> static bool IsNearlyZero(T A, double Tolerance = SMALL_NUMBER) { return Abs(A) <= Tolerance; }
    static double GetMappedRangeValueClamped(FVector2D In, FVector2D Out, double Value)
    {
        const double Share = IsNearlyZero(In.Y - In.X) ? Value >= In.Y : (Value - In.X) / (In.Y - In.X);
        return Lerp(Out.X, Out.Y, Clamp(Share, 0, 1));
    }
};

struct FRotator;

struct FVector
{
    double X = 0, Y = 0, Z = 0;
    static const FVector ZeroVector, UpVector;
    FVector() = default;
    FVector(double InX, double InY, double InZ) : X(InX), Y(InY), Z(InZ) {}
    FVector operator+(FVector V) const { return {X + V.X, Y + V.Y, Z + V.Z}; }
    FVector operator-(FVector V) const { return {X - V.X, Y - V.Y, Z - V.Z}; }
    FVector operator*(FVector V) const { return {X * V.X, Y * V.Y, Z * V.Z}; }
    FVector operator-() const { return {-X, -Y, -Z}; }
    FVector operator*(double S) const { return {X * S, Y * S, Z * S}; }
    FVector operator/(double S) const { return *this * (1 / S); }
    friend FVector operator*(double S, FVector V) { return V * S; }
    FVector operator+=(FVector V) { return *this = *this + V; }
    FVector operator-=(FVector V) { return *this = *this - V; }
    FVector operator*=(double S) { return *this = *this * S; }
    bool operator==(FVector V) const { return X == V.X && Y == V.Y && Z == V.Z; }
    double operator|(FVector V) const { return X * V.X + Y * V.Y + Z * V.Z; }
    FVector operator^(FVector V) const { return {Y * V.Z - Z * V.Y, Z * V.X - X * V.Z, X * V.Y - Y * V.X}; }
    static double DotProduct(FVector A, FVector B) { return A | B; }
    static FVector CrossProduct(FVector A, FVector B) { return A ^ B; }
    static double Dist(FVector A, FVector B) { return (B - A).Size(); }
    static double Dist2D(FVector A, FVector B) { return (B - A).Size2D(); }
    double SizeSquared() const { return *this | *this; }
    double Size() const { return std::sqrt(SizeSquared()); }
    double Size2D() const { return FVector(X, Y, 0).Size(); }
    FVector GetSafeNormal() const { return SizeSquared() < SMALL_NUMBER ? FVector() : *this / Size(); }
    FVector GetSafeNormal2D() const { return FVector(X, Y, 0).GetSafeNormal(); }
    bool Normalize() { return SizeSquared() > SMALL_NUMBER && (*this = *this / Size(), true); }
    FRotator Rotation() const;
};
inline const FVector FVector::ZeroVector(0, 0, 0), FVector::UpVector(0, 0, 1);

struct FRotator
{
    double Pitch = 0, Yaw = 0, Roll = 0;
    FRotator() = default;
    FRotator(double InPitch, double InYaw, double InRoll) : Pitch(InPitch), Yaw(InYaw), Roll(InRoll) {}
    static void Turn(double& A, double& B, double Degrees)
    {
        const double Sin = std::sin(Degrees * M_PI / 180), Cos = std::cos(Degrees * M_PI / 180), OldA = A;
        A = A * Cos - B * Sin;
        B = OldA * Sin + B * Cos;
    }
    // Roll lowers the right side, pitch lifts the nose, and yaw turns right.
    FVector RotateVector(FVector V) const { Turn(V.Z, V.Y, Roll); Turn(V.X, V.Z, Pitch); Turn(V.X, V.Y, Yaw); return V; }
    FVector UnrotateVector(FVector V) const { Turn(V.X, V.Y, -Yaw); Turn(V.X, V.Z, -Pitch); Turn(V.Z, V.Y, -Roll); return V; }
    FVector Vector() const { return RotateVector({1, 0, 0}); }
};

inline FRotator FVector::Rotation() const
{
    return {FMath::RadiansToDegrees(std::atan2(Z, Size2D())), FMath::RadiansToDegrees(std::atan2(Y, X)), 0};
}

struct FTransform
{
    FRotator Rotator;
    FVector Location;
    FTransform(FRotator InRotator, FVector InLocation) : Rotator(InRotator), Location(InLocation) {}
    FVector TransformPosition(FVector V) const { return Rotator.RotateVector(V) + Location; }
    FVector InverseTransformVector(FVector V) const { return Rotator.UnrotateVector(V); }
    FVector InverseTransformPosition(FVector V) const { return InverseTransformVector(V - Location); }
    FVector TransformPositionNoScale(FVector V) const { return TransformPosition(V); }
    FVector InverseTransformVectorNoScale(FVector V) const { return InverseTransformVector(V); }
    FVector InverseTransformPositionNoScale(FVector V) const { return InverseTransformPosition(V); }
};

struct UKismetMathLibrary
{
    static double NormalizeAxis(double Angle)
    {
        Angle = std::fmod(Angle, 360);
        if (Angle < 0) Angle += 360;
        return Angle > 180 ? Angle - 360 : Angle;
    }
    static FRotator FindLookAtRotation(FVector From, FVector To) { return (To - From).Rotation(); }
    static FRotator NormalizedDeltaRotator(FRotator A, FRotator B)
    {
        return {NormalizeAxis(A.Pitch - B.Pitch), NormalizeAxis(A.Yaw - B.Yaw), NormalizeAxis(A.Roll - B.Roll)};
    }
    static double MapRangeClamped(double Value, double InA, double InB, double OutA, double OutB)
    {
        return FMath::GetMappedRangeValueClamped({InA, InB}, {OutA, OutB}, Value);
    }
};

namespace ESplineCoordinateSpace { enum Type { World }; }

// Hermite segments, with ten steps of distance for each. The closest point is found by brute force.
struct USplineComponent
{
    using Space = ESplineCoordinateSpace::Type;
    struct FSegment { FVector Start, Leave, End, Arrive; };
    std::vector<FSegment> Segments;
    std::vector<double> Distances{0};
    bool bClosed = false;

    void Add(FSegment Segment)
    {
        Segments.push_back(Segment);
        for (int Step = 0; Step < 10; ++Step)
        {
            double Length = 0;
            for (int Part = 0; Part < 50; ++Part) Length += Tangent(Segments.size() - 1 + (Step + (Part + 0.5) / 50) / 10).Size() / 500;
            Distances.push_back(Distances.back() + Length);
        }
    }
    const FSegment& Find(double Key, double& T) const
    {
        Key = FMath::Clamp(Key, 0, Segments.size());
        const size_t Index = std::min(size_t(Key), Segments.size() - 1);
        T = Key - Index;
        return Segments[Index];
    }
    FVector Location(double Key) const
    {
        double T;
        const FSegment& S = Find(Key, T);
        return S.Start * ((2 * T - 3) * T * T + 1) + S.Leave * (((T - 2) * T + 1) * T) + S.Arrive * ((T - 1) * T * T) + S.End * ((3 - 2 * T) * T * T);
    }
    FVector Tangent(double Key) const
    {
        double T;
        const FSegment& S = Find(Key, T);
        return (S.Start - S.End) * (6 * T * (T - 1)) + S.Leave * ((3 * T - 4) * T + 1) + S.Arrive * ((3 * T - 2) * T);
    }
    FVector Direction(double Key) const { return Tangent(Key).GetSafeNormal(); }
    FVector RightVector(double Key) const { return (FVector::UpVector ^ Direction(Key)).GetSafeNormal(); }
    FRotator Rotation(double Key) const { return Direction(Key).Rotation(); }
    double KeyAt(double Distance) const
    {
        Distance = FMath::Clamp(Distance, 0, Distances.back());
        const size_t Step = std::upper_bound(Distances.begin(), Distances.end() - 1, Distance) - Distances.begin() - 1;
        return (Step + (Distance - Distances[Step]) / (Distances[Step + 1] - Distances[Step])) / 10;
    }
    double DistanceAt(double Key) const
    {
        const double Place = FMath::Clamp(Key, 0, Segments.size()) * 10;
        const size_t Step = std::min(size_t(Place), Distances.size() - 2);
        return FMath::Lerp(Distances[Step], Distances[Step + 1], Place - Step);
    }
    double ClosestKey(FVector Point) const
    {
        double Best = 0, Least = INFINITY;
        for (size_t Index = 0; Index < Segments.size(); ++Index)
        {
            if (FVector::Dist(Segments[Index].Start, Point) > Least + 2 * Segments[Index].Leave.Size()) continue;
            double Low = Index, High = Index + 1;
            for (int Turn = 0; Turn < 40; ++Turn)
            {
                const double Middle = (Low + High) / 2;
                (((Point - Location(Middle)) | Tangent(Middle)) > 0 ? Low : High) = Middle;
            }
            if (FVector::Dist(Location(Low), Point) < Least) Least = FVector::Dist(Location(Best = Low), Point);
        }
        return Best;
    }

    float GetSplineLength() const { return Distances.back(); }
    bool IsClosedLoop() const { return bClosed; }
    int32 GetNumberOfSplinePoints() const { return Segments.size() + !bClosed; }
    FVector GetLocationAtSplinePoint(int32 Index, Space) const { return Location(Index); }
#define QUERIES(What) \
    auto Get##What##AtDistanceAlongSpline(float Distance, Space) const { return What(KeyAt(Distance)); } \
    auto Get##What##AtSplineInputKey(float Key, Space) const { return What(Key); } \
    auto Find##What##ClosestToWorldLocation(FVector Point, Space) const { return What(ClosestKey(Point)); }
    QUERIES(Location) QUERIES(Direction) QUERIES(Tangent) QUERIES(RightVector) QUERIES(Rotation)
    float FindInputKeyClosestToWorldLocation(FVector Point) const { return ClosestKey(Point); }
    float GetDistanceAlongSplineAtLocation(FVector Point, Space) const { return DistanceAt(ClosestKey(Point)); }
    float GetDistanceAlongSplineAtSplineInputKey(float Key) const { return DistanceAt(Key); }
};

// The pawn, its movement and the world, as one object.
struct FGame
{
    FVector Location;
    FRotator Rotator;
    double Speed = 0, Time = 0, DeltaTime = 0;
    float Steering = 0, Throttle = 0, Brake = 0, Handbrake = 0;

    FVector GetActorLocation() const { return Location; }
    FRotator GetActorRotation() const { return UKismetMathLibrary::NormalizedDeltaRotator(Rotator, {}); }
    FVector GetActorForwardVector() const { return Rotator.Vector(); }
    FVector GetActorRightVector() const { return Rotator.RotateVector({0, 1, 0}); }
    FTransform GetActorTransform() const { return {Rotator, Location}; }
    FVector GetVelocity() const { return Rotator.Vector() * Speed; }
    float GetForwardSpeed() const { return Speed; }
    void SetSteeringInput(float Value) { Steering = FMath::Clamp(Value, -1, 1); }
    void SetThrottleInput(float Value) { Throttle = FMath::Clamp(Value, 0, 1); }
    void SetBrakeInput(float Value) { Brake = FMath::Clamp(Value, 0, 1); }
    void SetHandbrakeInput(bool bOn) { Handbrake = bOn; }
    double GetTimeSeconds() const { return Time; }
    float GetDeltaSeconds() const { return DeltaTime; }
};

struct FComponent
{
    FGame* Pawn;
    FGame* Movement;
    const USplineComponent* Spline;
    FGame* GetWorld() const { return Pawn; }
    void BeginPlay() {}
};
