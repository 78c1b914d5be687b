// PID: one controller steers toward a point ahead, and another holds the speed.
//
// Public PIDs differ in their units and in their integrals, so gains do not carry over from one
// to another. The comments in Pid and Tick say where to make this one match yours.

/** How far ahead the car aims at 30 km/h and below. Lower it if the car cuts slow bends. */
UPROPERTY(EditAnywhere, Category = "Steering", meta = (UIMin = 100, UIMax = 1500, ClampMin = 0, Units = "cm"))
float SlowLookAhead = 200.f;

/** How far ahead the car aims at 100 km/h and above. Raise it if the car weaves at speed. */
UPROPERTY(EditAnywhere, Category = "Steering", meta = (UIMin = 400, UIMax = 4000, ClampMin = 0, Units = "cm"))
float FastLookAhead = 1500.f;

/** Steering for each degree to the aim. Raise it if the car runs wide; lower it if it weaves. */
UPROPERTY(EditAnywhere, Category = "Steering", meta = (UIMin = 0.005, UIMax = 0.3, ClampMin = 0, DisplayUnit = "1/°"))
float SteerKp = 0.03f;

/** Steering for the angle summed over time. Raise it if the car stays wide in long bends. */
UPROPERTY(EditAnywhere, Category = "Steering", meta = (UIMin = 0, UIMax = 0.05, ClampMin = 0, DisplayUnit = "1/(°·s)"))
float SteerKi = 0.005f;

/** Steering for the rate at which the angle changes. Raise it if the car overshoots the line. */
UPROPERTY(EditAnywhere, Category = "Steering", meta = (UIMin = 0, UIMax = 0.03, ClampMin = 0, DisplayUnit = "s/°"))
float SteerKd = 0.002f;

/** The speed on a straight. Lower it if the car cannot slow down in time for a bend. */
UPROPERTY(EditAnywhere, Category = "Speed", meta = (UIMin = 20, UIMax = 250, ClampMin = 0, Units = "km/h"))
float TopSpeed = 80.f;

/** The speed in a sharp bend. Lower it if the car runs wide in hairpins. */
UPROPERTY(EditAnywhere, Category = "Speed", meta = (UIMin = 5, UIMax = 60, ClampMin = 0, Units = "km/h"))
float CornerSpeed = 10.f;

/** How far beyond the aim the road's direction is read. Raise it if the car brakes late. */
UPROPERTY(EditAnywhere, Category = "Speed", meta = (UIMin = 200, UIMax = 8000, ClampMin = 0, Units = "cm"))
float BendPreview = 1000.f;

/** Up to this bend the car keeps its top speed. Lower it if the car brakes late. */
UPROPERTY(EditAnywhere, Category = "Speed", meta = (UIMin = 0, UIMax = 20, ClampMin = 0, Units = "deg"))
float GentleBend = 10.f;

/** From this bend on the car keeps to CornerSpeed. Lower it if the car is too fast in bends. */
UPROPERTY(EditAnywhere, Category = "Speed", meta = (UIMin = 20, UIMax = 120, ClampMin = 0, Units = "deg"))
float SharpBend = 80.f;

/** Pedal for each km/h away from the target. Raise it if the speed lags its target. */
UPROPERTY(EditAnywhere, Category = "Pedals", meta = (UIMin = 0.02, UIMax = 1, ClampMin = 0, DisplayUnit = "h/km"))
float SpeedKp = 0.1f;

/** Pedal for the speed error summed over time. Raise it if the speed settles short of its target. */
UPROPERTY(EditAnywhere, Category = "Pedals", meta = (UIMin = 0, UIMax = 0.05, ClampMin = 0))
float SpeedKi = 0.01f;

/** Pedal for the rate at which the speed error changes. Lower it if the pedals chatter. */
UPROPERTY(EditAnywhere, Category = "Pedals", meta = (UIMin = 0, UIMax = 0.02, ClampMin = 0))
float SpeedKd = 0.f;

/** The point that the car steers for. */
UPROPERTY(VisibleAnywhere, Category = "Steering", meta = (Role = "Aim", Units = "cm"))
FVector Aim;

/** The angle from the nose to the aim, positive to the right. */
UPROPERTY(VisibleAnywhere, Category = "Steering", meta = (Units = "deg"))
float AimAngle = 0.f;

/** The angle from the nose to the road's direction further on. */
UPROPERTY(VisibleAnywhere, Category = "Speed", meta = (Units = "deg"))
float Bend = 0.f;

/** The speed that the pedals work toward. */
UPROPERTY(VisibleAnywhere, Category = "Speed", meta = (Role = "TargetSpeed", Units = "km/h"))
float TargetSpeed = 0.f;

float SteerIntegral = 0.f;
float LastAngle = 0.f;
float SpeedIntegral = 0.f;
float LastSpeedError = 0.f;
bool bHasTicked = false;

static constexpr float KmhPerCmPerSecond = 0.036f;

// Unreal clamps a distance to the spline, so on a loop it has to be wrapped by hand.
float Wrapped(float Distance) const
{
    return Spline->IsClosedLoop() ? FMath::Fmod(Distance, Spline->GetSplineLength()) : Distance;
}

// In radians. Unlike Acos of the dot product, this stays exact for small angles.
static float AngleBetween(const FVector& A, const FVector& B)
{
    return FMath::Atan2((A ^ B).Size(), A | B);
}

float Pid(float Error, float Kp, float Ki, float Kd, float DeltaTime, float& Integral, float& LastError) const
{
    // This is a true integral, held within a bound so that it cannot wind up.
    // For a leaky one, write: Integral = 0.95f * Integral + Error * DeltaTime;
    // For one of ten samples, keep the errors in `float Errors[10] = {};` and sum them in a loop.
    Integral = FMath::Clamp(Integral + Error * DeltaTime, -10.f, 10.f);
    const float Rate = bHasTicked && DeltaTime > 0.f ? (Error - LastError) / DeltaTime : 0.f;
    LastError = Error;
    return FMath::Clamp(Kp * Error + Ki * Integral + Kd * Rate, -1.f, 1.f);
}

void Tick(float DeltaTime)
{
    const float Speed = Movement->GetForwardSpeed() * KmhPerCmPerSecond;
    const float Here = Spline->GetDistanceAlongSplineAtLocation(Pawn->GetActorLocation(), ESplineCoordinateSpace::World);
    const float There = Here + UKismetMathLibrary::MapRangeClamped(Speed, 30.f, 100.f, SlowLookAhead, FastLookAhead);
    Aim = Spline->GetLocationAtDistanceAlongSpline(Wrapped(There), ESplineCoordinateSpace::World);

    // The error is in degrees. For a PID in radians, leave out RadiansToDegrees.
    const FVector Local = Pawn->GetActorTransform().InverseTransformPositionNoScale(Aim);
    AimAngle = FMath::RadiansToDegrees(FMath::Atan2(Local.Y, Local.X));
    Movement->SetSteeringInput(Pid(AimAngle, SteerKp, SteerKi, SteerKd, DeltaTime, SteerIntegral, LastAngle));

    const FVector Further = Spline->GetDirectionAtDistanceAlongSpline(Wrapped(There + BendPreview), ESplineCoordinateSpace::World);
    Bend = FMath::RadiansToDegrees(AngleBetween(Pawn->GetActorForwardVector(), Further));
    TargetSpeed = UKismetMathLibrary::MapRangeClamped(Bend, GentleBend, SharpBend, TopSpeed, CornerSpeed);

    const float Pedal = Pid(TargetSpeed - Speed, SpeedKp, SpeedKi, SpeedKd, DeltaTime, SpeedIntegral, LastSpeedError);
    Movement->SetThrottleInput(FMath::Max(Pedal, 0.f));
    Movement->SetBrakeInput(FMath::Max(-Pedal, 0.f));
    bHasTicked = true;
}
