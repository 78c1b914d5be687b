// The follower with no upgrade, for a team that has changed theirs: change this to match.
//
// Its properties have the follower's names and defaults. It reads the spline itself and not a
// resampled path, so it has no seam, and it takes its place from the closest point.

/** The speed on a straight. Lower it if the car cannot slow down in time for a bend. */
UPROPERTY(EditAnywhere, Category = "Speed", meta = (UIMin = 100, UIMax = 8000, ClampMin = 0, Units = "cm/s"))
float MaxSpeed = 3000.f;

/** No bend slows the car below this. Lower it if the car runs wide in a hairpin; raise it if it crawls. */
UPROPERTY(EditAnywhere, Category = "Speed", meta = (UIMin = 100, UIMax = 1500, ClampMin = 0, Units = "cm/s"))
float MinSpeed = 400.f;

/** Pedal for each cm/s away from the target speed. Raise it if the speed lags its target; lower it if the pedals chatter. */
UPROPERTY(EditAnywhere, Category = "Speed", meta = (UIMin = 0.0005, UIMax = 0.05, ClampMin = 0, DisplayUnit = "s/cm"))
float ThrottleGain = 0.002f;

/** How fast the target speed falls to the limit. Raise it if the car brakes late. At 0 it falls at once. */
UPROPERTY(EditAnywhere, Category = "Speed", meta = (UIMin = 0.2, UIMax = 30, ClampMin = 0, DisplayUnit = "1/s"))
float DecelRate = 0.5f;

/** How fast the target speed rises to the limit. Lower it if the car speeds up again just before a bend; raise it if it is slow out of one. */
UPROPERTY(EditAnywhere, Category = "Speed", meta = (UIMin = 0.1, UIMax = 30, ClampMin = 0, DisplayUnit = "1/s"))
float AccelRate = 1.f;

/** How far ahead the car aims when at rest. Lower it if the car cuts bends; raise it if it weaves. */
UPROPERTY(EditAnywhere, Category = "Steering", meta = (UIMin = 100, UIMax = 3000, ClampMin = 0, Units = "cm"))
float LookAheadBase = 1500.f;

/** Seconds of travel added to the look-ahead. Raise it if the car weaves only at speed; lower it if it cuts fast bends. */
UPROPERTY(EditAnywhere, Category = "Steering", meta = (UIMin = 0, UIMax = 1.5, ClampMin = 0, Units = "s"))
float LookAheadSpeedFactor = 0.3f;

/** The angle to the aim that gives full lock. Lower it if the car runs wide; raise it if it weaves or cuts in. */
UPROPERTY(EditAnywhere, Category = "Steering", meta = (UIMin = 3, UIMax = 90, ClampMin = 0.01, Units = "deg"))
float MaxYawDelta = 40.f;

/** The share of steering that matches the road's direction at the aim; the rest points at the aim. Lower it if the car turns in early and cuts bends. */
UPROPERTY(EditAnywhere, Category = "Steering", meta = (ClampMin = 0, ClampMax = 1))
float HeadingWeight = 0.7f;

/** Steering for each cm off the path. Raise it if the car stays off line; lower it if it weaves or circles. */
UPROPERTY(EditAnywhere, Category = "Steering", meta = (UIMin = 0.00001, UIMax = 0.02, ClampMin = 0, DisplayUnit = "1/cm"))
float CrosstrackGain = 0.0015f;

/** The grip that the follower believes in, which sets its speed in bends. Lower it if the car slides or runs wide; raise it if bends are slow. */
UPROPERTY(EditAnywhere, Category = "Curvature", meta = (ClampMin = 0.1, ClampMax = 2, DisplayUnit = "g"))
float LateralFriction = 0.8f;

/** The length of path over which a turn is measured. Raise it if the speed limit flickers. A long span also makes every bend count as sharp. */
UPROPERTY(EditAnywhere, Category = "Curvature", meta = (UIMin = 50, UIMax = 6000, ClampMin = 0.1, Units = "cm"))
float CurvatureSampleSpan = 50.f;

/** How far ahead the follower looks for a bend. Raise it if the car brakes late; lower it if it slows and then speeds up again before the bend. */
UPROPERTY(EditAnywhere, Category = "Curvature", meta = (UIMin = 200, UIMax = 15000, ClampMin = 0, Units = "cm"))
float BrakePreviewDist = 5000.f;

/** Undoes the car's speed curve and squaring, so that the same steering always gives the same wheel angle. The follower does not. */
UPROPERTY(EditAnywhere, Category = "Car")
bool bUndoCarSteering = false;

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

/** The point that the car steers for. */
UPROPERTY(VisibleAnywhere, Category = "Steering", meta = (Role = "Aim", Units = "cm"))
FVector Aim;

/** The lower of the limits here and at the preview point. */
UPROPERTY(VisibleAnywhere, Category = "Speed", meta = (Role = "SpeedLimit", Units = "cm/s"))
float SpeedLimit = 0.f;

/** The speed that the pedals work toward. */
UPROPERTY(VisibleAnywhere, Category = "Speed", meta = (Role = "TargetSpeed", Units = "cm/s"))
float TargetSpeed = 0.f;

/** How far the car is to the right of the line. */
UPROPERTY(VisibleAnywhere, Category = "Steering", meta = (Units = "cm"))
float CrossError = 0.f;

static constexpr float SharpCurveSensitivity = 3.f;
static constexpr float SharpCurveLookAheadScale = 0.5f;
static constexpr float HeadingWeightOnSharpCurve = 0.3f;
static constexpr float CoastDeadzone = 0.05f;
// The follower stops one edge of its path before the end.
static constexpr float EndMargin = 50.f;

// Unreal clamps a distance to the spline, so on a loop it has to be wrapped by hand.
float Wrapped(float Distance) const
{
    return Spline->IsClosedLoop() ? FMath::Fmod(Distance, Spline->GetSplineLength()) : Distance;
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

float TurnAt(float Distance) const
{
    return AngleBetween(DirectionAt(Distance), DirectionAt(Distance + CurvatureSampleSpan));
}

float LimitFor(float Turn) const
{
    if (Turn <= KINDA_SMALL_NUMBER)
    {
        return MaxSpeed;
    }
    const float ByGrip = FMath::Sqrt(LateralFriction * 980.f * CurvatureSampleSpan / Turn);
    return FMath::Min(FMath::Max(ByGrip, MinSpeed), MaxSpeed);
}

// From the nose to a direction, in degrees to the right.
float YawTo(const FVector& Direction) const
{
    return FMath::FindDeltaAngleDegrees(Pawn->GetActorRotation().Yaw, Direction.Rotation().Yaw);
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

void BeginPlay()
{
    TargetSpeed = MaxSpeed;
}

void Tick(float DeltaTime)
{
    const FVector Location = Pawn->GetActorLocation();
    const float Speed = Pawn->GetVelocity().Size();
    const float Here = Spline->GetDistanceAlongSplineAtLocation(Location, ESplineCoordinateSpace::World);
    if (!Spline->IsClosedLoop() && Here >= Spline->GetSplineLength() - EndMargin)
    {
        Movement->SetThrottleInput(0.f);
        Movement->SetBrakeInput(1.f);
        return;
    }

    // In a sharp bend the car aims nearer, and heeds the aim more than the road's direction.
    const float TurnHere = TurnAt(Here);
    const float Sharp = FMath::Clamp(TurnHere * SharpCurveSensitivity, 0.f, 1.f);
    const float LookAhead = (LookAheadBase + Speed * LookAheadSpeedFactor) * FMath::Lerp(1.f, SharpCurveLookAheadScale, Sharp);
    const float Weight = FMath::Lerp(HeadingWeight, HeadingWeightOnSharpCurve, Sharp);
    Aim = Spline->GetLocationAtDistanceAlongSpline(Wrapped(Here + LookAhead), ESplineCoordinateSpace::World);

    const FVector OnLine = Spline->GetLocationAtDistanceAlongSpline(Wrapped(Here), ESplineCoordinateSpace::World);
    CrossError = (DirectionAt(Here) ^ (Location - OnLine)).Z;
    const float Blend = FMath::Lerp(YawTo(Aim - Location), YawTo(DirectionAt(Here + LookAhead)), Weight);
    const float Steering = FMath::Clamp(Blend / MaxYawDelta - CrossError * CrosstrackGain, -1.f, 1.f);
    Movement->SetSteeringInput(bUndoCarSteering ? InputForWheelAngle(Steering * CarLock) : Steering);

    SpeedLimit = FMath::Min(LimitFor(TurnHere), LimitFor(TurnAt(Here + BrakePreviewDist)));
    TargetSpeed = FMath::FInterpTo(TargetSpeed, SpeedLimit, DeltaTime, SpeedLimit < TargetSpeed ? DecelRate : AccelRate);
    const float Pedal = FMath::Clamp((TargetSpeed - Speed) * ThrottleGain, -1.f, 1.f);
    Movement->SetThrottleInput(Pedal > CoastDeadzone ? Pedal : 0.f);
    Movement->SetBrakeInput(Pedal < -CoastDeadzone ? -Pedal : 0.f);
}
