//! What the serializers of a table refuse.

/// The methods of `Serializer` for the kinds of value that have no place in a table.
macro_rules! unsupported {
    ($($method:ident$(<$generic:ident>)?($($argument:ty),*) -> $result:ty;)*) => {
        $(fn $method$(<$generic: Serialize + ?Sized>)?(self, $(_: $argument),*) -> Result<$result, Self::Error> {
            Err(serde::ser::Error::custom(concat!("a table cannot ", stringify!($method))))
        })*
    };
}

pub(super) use unsupported;
