// Stanley: the front wheels point along the road, and toward it by as much as the front axle is off it.
//
// It works out a true wheel angle, so it needs to know the car. The values under Car follow the vehicle.

/** How fast the car closes on the line. Raise it if the car stays off line; lower it if it weaves. */
UPROPERTY(EditAnywhere, Category = "Steering", meta = (UIMin = 0.2, UIMax = 10, ClampMin = 0, DisplayUnit = "1/s"))
float OffsetGain = 2.f;

/** Added to the speed, so that a slow car does not steer wildly. Raise it if the car weaves as it sets off. */
UPROPERTY(EditAnywhere, Category = "Steering", meta = (UIMin = 50, UIMax = 5000, ClampMin = 1, Units = "cm/s"))
float Softening = 200.f;

/** The speed on a straight. Lower it if the car cannot slow down in time for a bend. */
UPROPERTY(EditAnywhere, Category = "Speed", meta = (UIMin = 20, UIMax = 250, ClampMin = 0, Units = "km/h"))
float TopSpeed = 100.f;

/** The grip that the driver believes in, which sets its speed in bends. Lower it if the car slides or runs wide. */
UPROPERTY(EditAnywhere, Category = "Speed", meta = (UIMin = 0.1, UIMax = 1.2, ClampMin = 0.01, DisplayUnit = "g"))
float Grip = 0.5f;

/** How hard the driver plans to brake. Lower it if the car arrives too fast. */
UPROPERTY(EditAnywhere, Category = "Speed", meta = (UIMin = 0.1, UIMax = 1, ClampMin = 0.01, DisplayUnit = "g"))
float Deceleration = 0.35f;

/** The length of road over which each bend is measured. Raise it if the car slows for kinks in the road; lower it if the car misses short bends. */
UPROPERTY(EditAnywhere, Category = "Speed", meta = (UIMin = 300, UIMax = 4000, ClampMin = 100, Units = "cm"))
float BendSpan = 1000.f;

/** Pedal for each km/h away from the target. Raise it if the speed lags its target; lower it if the pedals chatter. */
UPROPERTY(EditAnywhere, Category = "Speed", meta = (UIMin = 0.02, UIMax = 1, ClampMin = 0, DisplayUnit = "h/km"))
float PedalGain = 0.2f;

/** From the front axle to the rear one. */
UPROPERTY(EditAnywhere, Category = "Car", meta = (FromCar = "Wheelbase", UIMin = 100, UIMax = 800, ClampMin = 1, Units = "cm"))
float CarWheelbase = 264.2f;

/** The mean angle of the front wheels at full steering. */
UPROPERTY(EditAnywhere, Category = "Car", meta = (FromCar = "Lock", UIMin = 10, UIMax = 60, ClampMin = 1, Units = "deg"))
float CarLock = 33.2f;

/** The car squares its steering input, as Chaos does. */
UPROPERTY(EditAnywhere, Category = "Car", meta = (FromCar = "SquaresSteering"))
bool bCarSquaresSteering = true;

/** The car's SteeringCurve at 0 mph. */
UPROPERTY(EditAnywhere, Category = "Car", meta = (FromCar = "ScaleAt0Mph", UIMin = 0.05, UIMax = 1, ClampMin = 0.01))
float CarScaleAt0Mph = 1.f;

/** The car's SteeringCurve at 20 mph. */
UPROPERTY(EditAnywhere, Category = "Car", meta = (FromCar = "ScaleAt20Mph", UIMin = 0.05, UIMax = 1, ClampMin = 0.01))
float CarScaleAt20Mph = 0.8f;

/** The car's SteeringCurve at 60 mph. */
UPROPERTY(EditAnywhere, Category = "Car", meta = (FromCar = "ScaleAt60Mph", UIMin = 0.05, UIMax = 1, ClampMin = 0.01))
float CarScaleAt60Mph = 0.4f;

/** The car's SteeringCurve at 120 mph. */
UPROPERTY(EditAnywhere, Category = "Car", meta = (FromCar = "ScaleAt120Mph", UIMin = 0.05, UIMax = 1, ClampMin = 0.01))
float CarScaleAt120Mph = 0.3f;

/** The point of the line that is closest to the front axle. */
UPROPERTY(VisibleAnywhere, Category = "Steering", meta = (Role = "Aim", Units = "cm"))
FVector Closest;

/** The angle from the nose to the road's direction, positive to the right. */
UPROPERTY(VisibleAnywhere, Category = "Steering", meta = (Units = "deg"))
float HeadingError = 0.f;

/** How far the line is to the right of the front axle. */
UPROPERTY(VisibleAnywhere, Category = "Steering", meta = (Units = "cm"))
float Offset = 0.f;

/** The angle that the front wheels should have, positive to the right. */
UPROPERTY(VisibleAnywhere, Category = "Steering", meta = (Units = "deg"))
float WheelAngle = 0.f;

/** The speed that the pedals work toward. */
UPROPERTY(VisibleAnywhere, Category = "Speed", meta = (Role = "TargetSpeed", Units = "km/h"))
float TargetSpeed = 0.f;

static constexpr float Gravity = 980.f;
static constexpr float KmhPerCmPerSecond = 0.036f;
static constexpr float PlanStep = 250.f;
static constexpr int32 PlanSteps = 3000;

// The speed at each step along the road from PlanStart.
float Plan[PlanSteps + 1] = {};
float PlanStart = -1.f;

// Unreal clamps a distance to the spline, so on a loop it has to be wrapped by hand.
float Wrapped(float Distance) const
{
    const float Length = Spline->GetSplineLength();
    return Spline->IsClosedLoop() ? Distance - Length * FMath::FloorToInt(Distance / Length) : Distance;
}

FVector DirectionAt(float Distance) const
{
    return Spline->GetDirectionAtDistanceAlongSpline(Wrapped(Distance), ESplineCoordinateSpace::World);
}

// In radians. Unlike Acos of the dot product, this stays exact for small angles.
static float AngleBetween(const FVector& A, const FVector& B)
{
    return FMath::Atan2((A ^ B).Size(), A | B);
}

// Works backward along the road. Each point may be passed at √(grip × gravity × radius), and no
// faster than the car can brake from for the points after it.
void MakePlan()
{
    const float ShedPerStep = 2.f * Deceleration * Gravity * PlanStep;
    const float TopSquared = FMath::Square(TopSpeed / KmhPerCmPerSecond);
    const int32 Last = FMath::Min(FMath::CeilToInt((Spline->GetSplineLength() - PlanStart) / PlanStep), PlanSteps);
    const int32 BrakingSteps = FMath::CeilToInt(FMath::Min(TopSquared / ShedPerStep, 1000.f));
    float Squared = TopSquared;
    for (int32 Index = Last + BrakingSteps; Index >= 0; --Index)
    {
        const float From = PlanStart + Index * PlanStep - BendSpan / 2.f;
        const float Turn = AngleBetween(DirectionAt(From), DirectionAt(From + BendSpan));
        const float Radius = BendSpan / FMath::Max(Turn, KINDA_SMALL_NUMBER);
        Squared = FMath::Min(FMath::Min(Grip * Gravity * Radius, TopSquared), Squared + ShedPerStep);
        Plan[FMath::Min(Index, Last)] = FMath::Sqrt(Squared);
    }
}

// In cm/s. The plan is made for 7.5 km of road at a time.
float PlannedSpeed(float Here)
{
    const float Start = Here - FMath::Fmod(Here, PlanSteps * PlanStep);
    if (Start != PlanStart)
    {
        PlanStart = Start;
        MakePlan();
    }
    const float Place = (Here - PlanStart) / PlanStep;
    const int32 Index = FMath::Min(FMath::FloorToInt(Place), PlanSteps - 1);
    return FMath::Lerp(Plan[Index], Plan[Index + 1], Place - Index);
}

// The input that turns the wheels by this many degrees. Chaos squares the input, and scales it
// down with speed, so both are undone here.
float InputForWheelAngle(float Degrees) const
{
    const float Mph = FMath::Abs(Movement->GetForwardSpeed()) / 44.704f;
    const float Scale = CarScaleAt0Mph
        + (CarScaleAt20Mph - CarScaleAt0Mph) * FMath::Clamp(Mph / 20.f, 0.f, 1.f)
        + (CarScaleAt60Mph - CarScaleAt20Mph) * FMath::Clamp((Mph - 20.f) / 40.f, 0.f, 1.f)
        + (CarScaleAt120Mph - CarScaleAt60Mph) * FMath::Clamp((Mph - 60.f) / 60.f, 0.f, 1.f);
    const float Share = Degrees / (CarLock * Scale);
    // Near zero a root is too steep, so there it is a straight line.
    return bCarSquaresSteering ? Share / FMath::Sqrt(FMath::Max(FMath::Abs(Share), 0.001f)) : Share;
}

void Tick(float DeltaTime)
{
    const float Speed = FMath::Max(Movement->GetForwardSpeed(), 0.f);
    const FVector FrontAxle = Pawn->GetActorLocation() + Pawn->GetActorForwardVector() * (CarWheelbase / 2.f);
    const float Key = Spline->FindInputKeyClosestToWorldLocation(FrontAxle);
    const float Here = Spline->GetDistanceAlongSplineAtSplineInputKey(Key);
    Closest = Spline->GetLocationAtSplineInputKey(Key, ESplineCoordinateSpace::World);

    const FRotator Road = Spline->GetRotationAtSplineInputKey(Key, ESplineCoordinateSpace::World);
    HeadingError = FMath::FindDeltaAngleDegrees(Pawn->GetActorRotation().Yaw, Road.Yaw);
    Offset = (Closest - FrontAxle) | Spline->GetRightVectorAtSplineInputKey(Key, ESplineCoordinateSpace::World);
    WheelAngle = HeadingError + FMath::RadiansToDegrees(FMath::Atan(OffsetGain * Offset / (Speed + Softening)));
    Movement->SetSteeringInput(InputForWheelAngle(WheelAngle));

    TargetSpeed = PlannedSpeed(Here) * KmhPerCmPerSecond;
    const float Pedal = FMath::Clamp((TargetSpeed - Speed * KmhPerCmPerSecond) * PedalGain, -1.f, 1.f);
    Movement->SetThrottleInput(FMath::Max(Pedal, 0.f));
    Movement->SetBrakeInput(FMath::Max(-Pedal, 0.f));
}
