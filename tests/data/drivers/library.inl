// Calls every function whose result g++ can check, and gives each result as a signal.

UPROPERTY(VisibleAnywhere)
double Vectors[90] = {};

UPROPERTY(VisibleAnywhere)
double Numbers[33] = {};

int32 Frame = 0;
int32 Filled = 0;
float Eased = 3.f;
double Ramped = 0;

void Keep(const FVector& Value)
{
    Vectors[Filled++] = Value.X;
    Vectors[Filled++] = Value.Y;
    Vectors[Filled++] = Value.Z;
}

void Keep(double Value)
{
    Numbers[Filled++] = Value;
}

void Tick(float DeltaTime)
{
    const auto World = ESplineCoordinateSpace::World;
    const float Wave = 1.5f * FMath::Sin(Frame++ * 0.37f);
    const float Distance = Spline->GetSplineLength() * (0.5f + 0.4f * Wave);
    const float Key = Spline->GetNumberOfSplinePoints() * (0.5f + 0.4f * Wave);
    const FVector A(Wave, 2 - Wave, Wave * Wave), B = {0.3, -Wave, 4};
    const FVector Probe = Pawn->GetActorLocation() + B * 300.f;
    const FRotator Tilted(Wave * 40, Frame * 11, Wave * -100);
    const FRotator Delta = UKismetMathLibrary::NormalizedDeltaRotator(UKismetMathLibrary::FindLookAtRotation(A, B), Tilted);
    const FTransform Pose = Pawn->GetActorTransform();
    FVector Unit = A * Wave;
    const bool bHadLength = ensure(Unit.Normalize());
    Eased = FMath::FInterpTo(Eased, Wave, DeltaTime, Wave * 30.f);
    Ramped = FMath::FInterpConstantTo(Ramped, double(Wave), DeltaTime, 5.f);
    Movement->SetHandbrakeInput(Wave > 1);

    Filled = 0;
    Keep(Pawn->GetActorLocation());
    Keep(Pawn->GetActorForwardVector());
    Keep(Pawn->GetActorRightVector());
    Keep(Pawn->GetVelocity());
    Keep(Pawn->GetActorRotation().Vector());
    Keep(Spline->GetLocationAtSplinePoint(Frame - 3, World));
    Keep(Spline->GetLocationAtDistanceAlongSpline(Distance, World));
    Keep(Spline->GetLocationAtSplineInputKey(Key, World));
    Keep(Spline->GetDirectionAtDistanceAlongSpline(Distance, World));
    Keep(Spline->GetDirectionAtSplineInputKey(Key, World));
    Keep(Spline->GetTangentAtDistanceAlongSpline(Distance, World));
    Keep(Spline->GetTangentAtSplineInputKey(Key, World));
    Keep(Spline->GetRightVectorAtDistanceAlongSpline(Distance, World));
    Keep(Spline->GetRightVectorAtSplineInputKey(Key, World));
    Keep(Spline->GetRotationAtDistanceAlongSpline(Distance, World).Vector());
    Keep(Spline->GetRotationAtSplineInputKey(Key, World).Vector());
    Keep(Spline->FindLocationClosestToWorldLocation(Probe, World));
    Keep(Spline->FindDirectionClosestToWorldLocation(Probe, World));
    Keep(Spline->FindTangentClosestToWorldLocation(Probe, World));
    Keep(FVector::CrossProduct(A, B) + (B ^ FVector::UpVector) - FVector::ZeroVector);
    Keep(-A * B / 3.f + 2 * A);
    Keep(A.GetSafeNormal() + B.GetSafeNormal2D());
    Keep(Unit);
    Keep(FMath::Lerp(A, B, Wave));
    Keep(Tilted.RotateVector(A));
    Keep(Tilted.UnrotateVector(A));
    Keep(Pose.InverseTransformPosition(A) + Pose.InverseTransformPositionNoScale(B));
    Keep(Pose.InverseTransformVector(A) + Pose.InverseTransformVectorNoScale(B));
    Keep(Pose.TransformPosition(A) + FTransform(Tilted, B).TransformPositionNoScale(A));
    Keep(FVector(Delta.Pitch, Delta.Yaw, Delta.Roll));

    Filled = 0;
    Keep(Pawn->GetActorRotation().Yaw);
    Keep(Movement->GetForwardSpeed());
    Keep(Spline->GetSplineLength());
    Keep(Spline->IsClosedLoop());
    Keep(Spline->GetNumberOfSplinePoints());
    Keep(Spline->FindInputKeyClosestToWorldLocation(Probe));
    Keep(Spline->GetDistanceAlongSplineAtLocation(Probe, World));
    Keep(Spline->GetDistanceAlongSplineAtSplineInputKey(Key));
    Keep(GetWorld()->GetTimeSeconds() + GetWorld()->GetDeltaSeconds());
    Keep(FMath::Abs(Wave) + FMath::Sign(Wave) + FMath::Sign(Frame - 5));
    Keep(FMath::Min(Wave, 0.5) + FMath::Max(Frame, 7));
    Keep(FMath::Clamp(Wave, -0.5f, 1) + FMath::Lerp(2.f, 5.f, Wave) + FMath::Lerp(2, 9, Wave));
    Keep(FMath::Square(Wave) + FMath::Sqrt(Wave + 2.f));
    Keep(FMath::Pow(Wave + 2.f, 1.7f) + FMath::Pow(Wave, 2.f) + FMath::Exp(Wave));
    Keep(FMath::Fmod(Wave * 9.f, 2.5f) + FMath::Fmod(Wave, 0.f));
    Keep(FMath::FloorToInt(Wave * 3) + 10 * FMath::CeilToInt(Wave * 3.0) + 100 * FMath::RoundToInt(Wave * 3));
    Keep(FMath::Sin(Wave) + FMath::Cos(Wave * 9) + FMath::Tan(Wave / 2));
    Keep(FMath::Asin(Wave) + 2 * FMath::Acos(Wave) + FMath::Atan(Wave) + FMath::Atan2(Wave, -0.3f));
    Keep(FMath::SmoothStep(-1.f, 0.5f, Wave));
    Keep(FMath::RadiansToDegrees(Wave) + FMath::DegreesToRadians(Wave * 50.0));
    Keep(FMath::UnwindDegrees(Wave * 700.f));
    Keep(FMath::UnwindRadians(Wave * 9.0));
    Keep(FMath::FindDeltaAngleDegrees(Wave * 100.f, Wave * -90.f));
    Keep(Eased);
    Keep(Ramped);
    Keep(FMath::IsNearlyZero(Wave) + 2 * FMath::IsNearlyZero(Wave, 0.5f));
    Keep(FMath::GetMappedRangeValueClamped(FVector2D(1, -1), FVector2D(3.f, 8.f), Wave));
    Keep(UKismetMathLibrary::MapRangeClamped(Wave, 0.5, 0.5, 1, 2));
    Keep(PI + UE_PI + KINDA_SMALL_NUMBER + UE_KINDA_SMALL_NUMBER);
    Keep(FVector::DotProduct(A, B) + (A | A));
    Keep(FVector::Dist(A, B) + FVector::Dist2D(A, B));
    Keep(A.Size() + A.Size2D() + A.SizeSquared() + bHadLength + (A == B));
    Keep(A.Rotation().Pitch + A.Rotation().Yaw);
}
