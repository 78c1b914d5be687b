// Tangent hop: the driver of the usual Blueprint tutorial.
//
// It hops from the car along the spline's direction, and aims at the point of the spline that is
// closest to where it lands. It never brakes, so it suits only gentle roads.

/** How far the aim hops ahead. Raise it if the car weaves. In a Blueprint it is the pin that multiplies the normalized tangent. */
UPROPERTY(EditAnywhere, Category = "Steering", meta = (UIMin = 100, UIMax = 3000, ClampMin = 0, Units = "cm"))
float HopDistance = 500.f;

/** The angle to the aim that gives full steering. Lower it if the car runs wide. In a Blueprint it is the In Range B pin of Map Range Clamped, and negated it is In Range A. */
UPROPERTY(EditAnywhere, Category = "Steering", meta = (UIMin = 5, UIMax = 120, ClampMin = 0.1, Units = "deg"))
float FullSteerAngle = 90.f;

/** The throttle, which never changes. Lower it if the car leaves the road. In a Blueprint it is the pin of Set Throttle Input. */
UPROPERTY(EditAnywhere, Category = "Speed", meta = (UIMin = 0.05, UIMax = 1, ClampMin = 0, ClampMax = 1))
float Throttle = 0.5f;

/** The point that the car steers for. */
UPROPERTY(VisibleAnywhere, Category = "Steering", meta = (Role = "Aim", Units = "cm"))
FVector Aim;

/** The angle from the nose to the aim, positive to the right. */
UPROPERTY(VisibleAnywhere, Category = "Steering", meta = (Units = "deg"))
float AimAngle = 0.f;

void Tick(float DeltaTime)
{
    const FVector Location = Pawn->GetActorLocation();
    const FVector Direction = Spline->FindDirectionClosestToWorldLocation(Location, ESplineCoordinateSpace::World);
    Aim = Spline->FindLocationClosestToWorldLocation(Location + Direction * HopDistance, ESplineCoordinateSpace::World);

    const FRotator ToAim = UKismetMathLibrary::FindLookAtRotation(Location, Aim);
    AimAngle = UKismetMathLibrary::NormalizedDeltaRotator(ToAim, Pawn->GetActorRotation()).Yaw;
    Movement->SetSteeringInput(AimAngle / FullSteerAngle);
    Movement->SetThrottleInput(Throttle);
}
