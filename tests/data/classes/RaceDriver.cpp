#include "RaceDriver.h"

#include "Kismet/GameplayStatics.h"

namespace
{
	const float KmhPerCms = 0.036f;
}

URaceDriver::URaceDriver()
	: SteeringGain(2.f), bUseBrake{true}
{
	PrimaryComponentTick.bCanEverTick = true;
	LookAhead = 900.f;
}

void URaceDriver::BeginPlay()
{
	Super::BeginPlay();

	Car = Cast<APawn>(GetOwner());
	if (!Car)
	{
		UE_LOG(LogTemp, Error, TEXT("No car; giving up"));
		return;
	}
	CarMovement = Car->FindComponentByClass<UChaosWheeledVehicleMovementComponent>();
	TArray<AActor*> Found;
	UGameplayStatics::GetAllActorsOfClass(GetWorld(), ARaceTrack::StaticClass(), Found);
	Track = Cast<ARaceTrack>(Found[0]);
	if (Track)
	{
		TrackSpline = Track->GetRacingLine();
		TrackLength = TrackSpline->GetSplineLength();
	}
}

void URaceDriver::TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction)
{
	Super::TickComponent(DeltaTime, TickType, ThisTickFunction);

	if (!IsValid(Car) || CarMovement == nullptr || !TrackSpline.IsValid() || TrackLength <= 0.f) return;

	// Steer by the angle to the aim.
	const FVector Local = Car->GetTransform().InverseTransformPosition(AimPoint(TrackSpline.Get()));
	CarMovement->SetSteeringInput(this->SteeringGain * FMath::Atan2(Local.Y, Local.X)); // Right is positive.
	HoldSpeed();

	if (GEngine)
	{
		GEngine->AddOnScreenDebugMessage(1, 0.f, FColor::Green, FString::SanitizeFloat(Kmh()));
	}
}

FVector URaceDriver::AimPoint(const USplineComponent* Path, float Extra) const
{
	const float Key = Path->FindInputKeyClosestToWorldLocation(GetOwner()->GetActorLocation());
	const float There = Path->GetDistanceAlongSplineAtSplineInputKey(Key) + LookAhead + Extra;
	return Path->GetLocationAtDistanceAlongSpline(FMath::Fmod(There, TrackLength), ESplineCoordinateSpace::World);
}

void URaceDriver::HoldSpeed()
{
	if (auto* Chaos = Cast<UChaosWheeledVehicleMovementComponent>(Car->GetMovementComponent()))
	{
		const float Error = CruiseKmh - Kmh();
		Chaos->SetThrottleInput(Error / 10.f);
		Chaos->SetBrakeInput(bUseBrake && Chaos ? -Error / 10.f : 0.f);
	}
}

float URaceDriver::ToKmh(float Speed)
{
	return Speed * KmhPerCms;
}

void URaceDriver::Honk()
{
	Honks += 1;
	UGameplayStatics::PlaySound2D(this, nullptr, HornVolume);
}
