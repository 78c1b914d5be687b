// Look-ahead: the commonest driver in public projects.
//
// It steers by the angle to a point a fixed distance ahead. It slows for whichever is most: its
// own steering, the turn just ahead, or part of the turn beyond that.

/** How far ahead the car aims. Lower it if the car cuts bends; raise it if it weaves. */
UPROPERTY(EditAnywhere, Category = "Steering", meta = (UIMin = 200, UIMax = 3000, ClampMin = 0, Units = "cm"))
float LookAhead = 1200.f;

/** The steering when the aim is 90° off the nose. Raise it if the car runs wide; lower it if it weaves. */
UPROPERTY(EditAnywhere, Category = "Steering", meta = (UIMin = 0.5, UIMax = 20, ClampMin = 0))
float SteeringGain = 1.f;

/** How far to the right of the line the car drives. */
UPROPERTY(EditAnywhere, Category = "Steering", meta = (Role = "LaneOffset", UIMin = -500, UIMax = 500, Units = "cm"))
float LaneOffset = 0.f;

/** The speed on a straight. Lower it if the car cannot slow down in time for a bend. */
UPROPERTY(EditAnywhere, Category = "Speed", meta = (UIMin = 20, UIMax = 250, ClampMin = 0, Units = "km/h"))
float TopSpeed = 60.f;

/** The speed in a sharp turn. Lower it if the car runs wide in hairpins. */
UPROPERTY(EditAnywhere, Category = "Speed", meta = (UIMin = 8, UIMax = 80, ClampMin = 0, Units = "km/h"))
float CornerSpeed = 35.f;

/** The turn that counts as sharp. Lower it if the car is too fast in gentle bends. */
UPROPERTY(EditAnywhere, Category = "Speed", meta = (UIMin = 5, UIMax = 120, ClampMin = 0.1, Units = "deg"))
float SharpTurn = 45.f;

/** How far ahead the near turn is measured to. */
UPROPERTY(EditAnywhere, Category = "Speed", meta = (UIMin = 300, UIMax = 6000, ClampMin = 0, Units = "cm"))
float NearPreview = 800.f;

/** How far ahead the far turn is measured to. Raise it if the car brakes late. */
UPROPERTY(EditAnywhere, Category = "Speed", meta = (UIMin = 1000, UIMax = 15000, ClampMin = 0, Units = "cm"))
float FarPreview = 3000.f;

/** How much the far turn counts. Raise it if the car brakes too little before a bend. */
UPROPERTY(EditAnywhere, Category = "Speed", meta = (UIMin = 0, UIMax = 2, ClampMin = 0))
float FarWeight = 0.5f;

/** The speed error that presses a pedal fully. Lower it if the speed lags its target. */
UPROPERTY(EditAnywhere, Category = "Pedals", meta = (UIMin = 2, UIMax = 60, ClampMin = 0.1, Units = "km/h"))
float FullPedalError = 20.f;

/** How much too fast the car goes before it brakes. Raise it if the pedals chatter. */
UPROPERTY(EditAnywhere, Category = "Pedals", meta = (UIMin = 0, UIMax = 15, ClampMin = 0, Units = "km/h"))
float BrakeMargin = 5.f;

/** The point that the car steers for. */
UPROPERTY(VisibleAnywhere, Category = "Steering", meta = (Role = "Aim", Units = "cm"))
FVector Aim;

/** The angle from the nose to the aim, positive to the right. */
UPROPERTY(VisibleAnywhere, Category = "Steering", meta = (Units = "deg"))
float AimAngle = 0.f;

/** How much the car slows down: 0 on a straight, and 1 in a sharp turn. */
UPROPERTY(VisibleAnywhere, Category = "Speed")
float Caution = 0.f;

/** The speed that the pedals work toward. */
UPROPERTY(VisibleAnywhere, Category = "Speed", meta = (Role = "TargetSpeed", Units = "km/h"))
float TargetSpeed = 0.f;

static constexpr float KmhPerCmPerSecond = 0.036f;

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

// How sharply the road turns between two distances, from 0 to 1.
float Turn(float From, float To) const
{
    const float Degrees = FMath::RadiansToDegrees(AngleBetween(DirectionAt(From), DirectionAt(To)));
    return FMath::Min(Degrees / SharpTurn, 1.f);
}

void Tick(float DeltaTime)
{
    const float Here = Spline->GetDistanceAlongSplineAtLocation(Pawn->GetActorLocation(), ESplineCoordinateSpace::World);
    const float There = Wrapped(Here + LookAhead);
    Aim = Spline->GetLocationAtDistanceAlongSpline(There, ESplineCoordinateSpace::World)
        + Spline->GetRightVectorAtDistanceAlongSpline(There, ESplineCoordinateSpace::World) * LaneOffset;

    const FVector Local = Pawn->GetActorTransform().InverseTransformPositionNoScale(Aim);
    AimAngle = FMath::RadiansToDegrees(FMath::Atan2(Local.Y, Local.X));
    const float Steering = FMath::Clamp(SteeringGain * AimAngle / 90.f, -1.f, 1.f);
    Movement->SetSteeringInput(Steering);

    const float NearTurn = Turn(Here, Here + NearPreview);
    const float FarTurn = Turn(Here + NearPreview, Here + FarPreview);
    Caution = FMath::Clamp(FMath::Max(NearTurn, FarWeight * FarTurn), FMath::Abs(Steering), 1.f);
    TargetSpeed = FMath::Lerp(TopSpeed, CornerSpeed, Caution);

    const float SpeedError = TargetSpeed - Movement->GetForwardSpeed() * KmhPerCmPerSecond;
    Movement->SetThrottleInput(FMath::Clamp(SpeedError / FullPedalError, 0.f, 1.f));
    Movement->SetBrakeInput(SpeedError < -BrakeMargin ? FMath::Min(-SpeedError / FullPedalError, 1.f) : 0.f);
}
