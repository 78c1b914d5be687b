#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "RaceDriver.generated.h"

class USplineComponent;

UCLASS(ClassGroup = (Custom), meta = (BlueprintSpawnableComponent))
class RALLY_API URaceDriver : public UActorComponent
{
	GENERATED_BODY()

public:
	URaceDriver();

	virtual void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override;

	UFUNCTION(BlueprintCallable, Category = "Race")
	void Honk();

	UPROPERTY(EditAnywhere, Category = "Track")
	TObjectPtr<class ARaceTrack> Track;

	/** How far ahead the car aims. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Steering", meta = (UIMin = "200", UIMax = "3000", Units = "cm"))
	float LookAhead = 500.f;

	UPROPERTY(EditAnywhere, Category = "Steering")
	float SteeringGain; // Full lock at the inverse of this.

	UPROPERTY(EditAnywhere, Category = "Speed")
	float CruiseKmh{40.f};

	UPROPERTY(EditAnywhere, Category = "Speed")
	uint8 bUseBrake : 1;

	UPROPERTY(EditAnywhere, Category = "Sound")
	float HornVolume = 0.8f;

protected:
	virtual void BeginPlay() override;

private:
	// The point of the track that the car steers for.
	FVector AimPoint(const USplineComponent* Path, float Extra = 0.f) const;
	void HoldSpeed();
	static float ToKmh(float Speed);
	FORCEINLINE float Kmh() const { return CarMovement ? ToKmh(CarMovement->GetForwardSpeed()) : 0.f; }

	UPROPERTY()
	APawn* Car = nullptr;

	UPROPERTY()
	class UChaosWheeledVehicleMovementComponent* CarMovement;

	TWeakObjectPtr<USplineComponent> TrackSpline;
	float TrackLength, Honks = 0;
};
