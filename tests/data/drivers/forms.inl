// Uses each way of writing things that a driver file has, for g++ to check.

public:
UPROPERTY(EditDefaultsOnly, BlueprintReadWrite, Category="Tuning|Gains", meta=(ClampMin="-1.0", AllowPrivateAccess=true))
double Gains[3] = {0.1, -0.2f, 3,};

UPROPERTY(EditAnywhere, Category = Tuning)
FVector Offset{10, 20.f, 0x1E};

UPROPERTY(VisibleInstanceOnly, Transient)
double Out[12]{};

private:
static constexpr int32 Samples = 2 * 5, Half = Samples / 2;
static constexpr float Weights[] = {1, 0.5f, .25f, 1e-1f, 5.e-2f};
static const int32 Mask = 0b111;
static constexpr auto World = ESplineCoordinateSpace::World;
const float Doubled = Twice(Gains[2]);
float History[Samples] = {}, Sum = Later;
static constexpr float Later = 1'000.f;
int32 Head, Frame = 0;
int64 Hash = 17;
bool bLatched = false, bOther{true};
FRotator Kept = FRotator(1, 2, 3);

public:
void BeginPlay()
{
    Head = Half;
    for (auto& Each : History) Each = Pawn->GetVelocity().Size() + 1;
}

void Tick(const float DeltaTime)
{
    if (!Spline || !Pawn) return;
    UE_LOG(LogTemp, Log, TEXT("Frame %d; (%s"), Frame, *Offset.ToString());
    check(Movement != nullptr);

    Push(History, Head, Movement->GetForwardSpeed());
    Out[0] = Mean(History) + Doubled + Sum;
    Out[1] = Frame / 3 * 1.5f + Frame % 4 - (float)Frame / 7 + int32(DeltaTime * -100) + static_cast<bool>(Frame & Mask);

    FVector A, B(Offset), C = A = FVector::UpVector * 2;
    A += B, B -= C;
    C *= Gains[Frame % 3];
    Split(A + B + C, Out[2], Out[3]);

    Hash = (Hash * 31 + Frame) % 1000000007;
    bLatched |= Frame > 20;
    bOther = bOther != (Frame % 3 == 0);
    Out[4] = Hash + bLatched + 2 * bOther;

    int32 Count = 0, Index = Samples;
    while (Index--)
        if (Index == 7) continue;
        else if (History[Index] > 300 && ++Count > 2) break;
        else;
    Out[5] = Index * 10 + Count;

    if (const int32 Phase = Frame % 4) Out[6] = Phase == 1 ? 10 : Phase == 2 ? 20.5 : -1;
    if (float Weight = Weights[Frame % Half]; Weight < 0.3) Out[7] += Weight;

    Kept.Yaw += 7;
    float Narrow = Kept.Yaw / 3;
    Narrow /= 7, Narrow -= 1e-3, Narrow++;
    Out[8] = Narrow;
    Out[9] = -Frame >> 1 | Frame << 3 & ~5;
    Out[10] = Scaled(Frame) + Scaled(DeltaTime) + Scaled(2.0, 3);
    Out[11] = Origin().Y + Spline->GetLocationAtSplinePoint(FMath::FloorToInt(Out[8]), World).X;
    Frame++;
}

static float Twice(float Value) { return Value * 2; }

static void Push(float (&Ring)[Samples], int32& At, float Value)
{
    Ring[At++] = Value;
    At %= Samples;
}

UFUNCTION(BlueprintPure)
float Mean(const float (&Ring)[Samples]) const
{
    float Total = 0.f;
    for (int I = 0; I != Samples; I += 1) Total += Ring[I];
    return Total / Samples;
}

inline void Split(const FVector& Whole, double& X, double& Y) const { X = Whole.X; Y = Whole.Y + Whole.Z; }

static int32 Scaled(int32 Value) { return Value / 2; }
static double Scaled(double Value, int32 By = Half) { return Value / By; }

FVector Origin(void) const
{
    for (;;) { return {Offset.Z, Offset.X, 0}; }
}
