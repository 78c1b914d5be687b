//! How large a network may be, and the errors for one that is not.

/// The most road that one file may hold.
pub const MAX_LENGTH_M: f64 = 5e8;
/// The longest that a route may be, and so one segment.
pub const MAX_ROUTE_M: f64 = 2e6;
/// The most segments that may meet at one point.
pub const MAX_WAYS: usize = 100;

/// Why a graph cannot be a network. The lengths are in metres.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NetworkError {
    #[error("it holds no road: there is no segment with any length")]
    Empty,
    #[error("its roads are {:.0} km long, and the limit is {} km; check its units", .0 / 1e3, MAX_LENGTH_M / 1e3)]
    TooLong(f64),
    #[error("one step of it is {:.0} km long, and the limit is {} km; check its units", .0 / 1e3, MAX_ROUTE_M / 1e3)]
    TooFar(f64),
    #[error("more than {} segments meet at control point `{}`", MAX_WAYS, .0)]
    TooManyWays(String),
}
