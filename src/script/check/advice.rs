//! What to write in place of a name that a driver file does not have.

use crate::script::diagnostic::did_you_mean;
use crate::script::library::{Builtin, CONSTANTS, FunctionOwner, Takes, builtins};
use crate::script::types::{Object, Type};

/// The variables of `UActorComponent` and its bases. No variable of a driver may hide one.
pub const COMPONENT_VARIABLES: &str = "PrimaryComponentTick ComponentTags AssetUserData \
    CreationMethod OnComponentActivated OnComponentDeactivated UCSSerializationIndex \
    UCSModifiedProperties bRegistered bRenderStateCreated bPhysicsStateCreated bNetAddressable \
    bReplicates bReplicateUsingRegisteredSubObjectList bAutoRegister bAllowReregistration \
    bTickInEditor bNeverNeedsRenderUpdate bAllowConcurrentTick bAllowAnyoneToDestroyMe \
    bAutoActivate bIsActive bEditableWhenInherited bCanEverAffectNavigation \
    bWantsInitializeComponent bIsEditorOnly bHasBeenCreated bHasBeenInitialized bHasBegunPlay \
    bIsBeingDestroyed bTickFunctionsRegistered bNavigationRelevant OwnerPrivate WorldPrivate \
    ObjectFlags InternalIndex ClassPrivate NamePrivate OuterPrivate Super ThisClass";

/// Its functions. No member of a driver may have one of these names.
pub const COMPONENT_FUNCTIONS: &str = "TickComponent EndPlay Activate Deactivate SetActive \
    ToggleActive IsActive SetAutoActivate GetOwner GetWorld GetName GetFName GetClass GetOuter \
    InitializeComponent UninitializeComponent RegisterComponent UnregisterComponent \
    DestroyComponent OnRegister OnUnregister ComponentHasTag SetComponentTickEnabled \
    IsComponentTickEnabled SetComponentTickInterval HasBegunPlay IsRegistered Modify Rename \
    Serialize PostLoad PostInitProperties BeginDestroy StaticClass ReceiveTick ReceiveBeginPlay";

/// Names from the rest of Unreal and from C++, and what a driver file has for each.
const REPLACEMENTS: &[(&str, &str)] = &[
    ("GetOwner GetPawn Owner OwnerPawn Vehicle Car", "write `Pawn`"),
    ("GetVehicleMovement GetVehicleMovementComponent GetMovementComponent", "write `Movement`"),
    ("Length", "write `Size()`"),
    ("SquaredLength", "write `SizeSquared()`"),
    ("Distance", "write `FVector::Dist`"),
    ("DistXY", "write `FVector::Dist2D`"),
    ("DistSquared", "write `(A - B).SizeSquared()`"),
    ("Dot", "write `A | B`"),
    ("Cross", "write `A ^ B`"),
    ("GetUnsafeNormal", "write `GetSafeNormal()`"),
    ("GetForwardSpeedMPH", "write `Movement->GetForwardSpeed() * 0.0223694f`"),
    ("GetActorUpVector", "write `FVector::UpVector`"),
    ("GetTransform", "write `Pawn->GetActorTransform()`"),
    ("NormalizeAxis", "write `FMath::UnwindDegrees`"),
    ("FindDeltaAngleRadians", "write `FMath::UnwindRadians(B - A)`"),
    ("TruncToInt", "write `static_cast<int32>(X)`"),
    ("Floor FloorToFloat floor floorf", "write `FMath::FloorToInt`"),
    ("RandRange FRand", "write `FMath::FRandRange`"),
    ("IsNearlyEqual", "write `FMath::IsNearlyZero(A - B)`"),
    ("Min3 Max3", "nest two calls of `FMath::Min` or `FMath::Max`"),
    ("FLT_MAX MAX_flt", "write `UE_BIG_NUMBER`"),
    ("M_PI", "write `PI`"),
    ("Num UE_ARRAY_COUNT", "keep an array's length in a `static constexpr int32`"),
    ("Local", "only world space is given; write `ESplineCoordinateSpace::World`"),
    ("Super GEngine", "remove this statement"),
    ("ensureMsgf ensureAlways", "write `ensure`"),
    ("IsValid", "`Pawn`, `Movement` and `Spline` are always there, so remove the test"),
    ("DeltaTime DeltaSeconds", "pass it from `Tick`, or write `GetWorld()->GetDeltaSeconds()`"),
];

pub fn is_listed(list: &str, name: &str) -> bool {
    list.split(' ').any(|listed| listed == name)
}

/// Help for a name that is not among the `candidates` which could stand in its place.
pub fn for_name<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> Option<String> {
    let replacement = || REPLACEMENTS.iter().find(|(names, _)| is_listed(names, name));
    did_you_mean(name, candidates)
        .or_else(|| replacement().map(|(_, help)| (*help).to_owned()))
        .or_else(|| elsewhere(name))
}

/// Help that says where a function or constant of this name is. It also knows C's `fabsf` and its kin.
fn elsewhere(name: &str) -> Option<String> {
    let trimmed = name.strip_suffix('f').unwrap_or(name);
    let spellings = [name, trimmed, trimmed.strip_prefix('f').unwrap_or(trimmed)];
    let matches = |known: &str| {
        !known.is_empty() && spellings.iter().any(|it| it.eq_ignore_ascii_case(known))
    };
    if let Some(builtin) = builtins().find(|builtin| matches(builtin.name)) {
        return Some(format!("write `{}`", qualified(builtin)));
    }
    let constant = CONSTANTS.iter().find(|constant| matches(constant.name))?;
    let separator = if constant.scope.is_empty() { "" } else { "::" };
    Some(format!("write `{}{separator}{}`", constant.scope, constant.name))
}

/// The one of the game's objects that has this function.
pub fn object_with(function: &str) -> Option<Object> {
    builtins().find_map(|builtin| match builtin.owner {
        FunctionOwner::Method(Type::Object(object)) if builtin.name == function => Some(object),
        _ => None,
    })
}

/// A function's name, as code would write it.
pub fn qualified(builtin: &Builtin) -> String {
    let name = builtin.name;
    match builtin.owner {
        FunctionOwner::Scope(scope) => format!("{scope}::{name}"),
        FunctionOwner::Method(Type::Object(object)) => format!("{}->{name}", object.name()),
        FunctionOwner::Method(ty) => format!("{ty}.{name}"),
        FunctionOwner::Global | FunctionOwner::Constructor | FunctionOwner::Operator => name.into(),
    }
}

/// What a function takes, such as `(float, ESplineCoordinateSpace::World)`.
pub fn signature(builtin: &Builtin) -> String {
    let word = |takes: &Takes| match takes {
        Takes::Only(Type::Space) => "ESplineCoordinateSpace::World".into(),
        Takes::Only(ty) => ty.to_string(),
        Takes::Number | Takes::Floating | Takes::Unconverted => "number".into(),
    };
    let required = builtin.takes.len() - builtin.optional;
    let words: Vec<_> = builtin.takes[..required].iter().map(word).collect();
    format!("({})", words.join(", "))
}
