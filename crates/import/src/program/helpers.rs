//! The members of the overlay and of CoreLib that generated code names.

use cilica_cil::Primitive;
use cilica_types::{Assembly, ErrorKind, Field, Method, Result, Type};

macro_rules! helpers {
    ($($class:ident { $($name:ident)* })*) => {
        /// A static method of the overlay's `Compiler` folder.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Helper { $($($name,)*)* }

        const NAMES: &[(&str, &str)] = &[$($((stringify!($class), stringify!($name)),)*)*];
    };
}

helpers! {
    Exceptions {
        EnterCatch EnterFilter Leave Throw Rethrow ThrowNullReference ThrowIndexOutOfRange ThrowOverflow
        ThrowDivideByZero ThrowInvalidCast ThrowArrayTypeMismatch ThrowNullDelegateTarget ThrowUnsupported
        ThrowInvalidProgram ThrowMissingMethod ThrowMissingField ThrowTypeLoad ThrowAmbiguousImplementation
        ThrowNoDefaultConstructor ThrowInvalidReference ThrowAsyncInvoke
        ThrowInvalidOperation ThrowBadImageFormat ThrowEntryPointNotFound
    }
    Heap { Allocate AllocateArray AllocateGrid InitializeArray RegisterFinalizer }
    Casts { CheckStore CheckUnbox IsVector }
    Wrappers { Wrap Unwrap EnterUnwrappedCatch ThrowFromConstructor }
    Statics { Run }
    Traces { AddFrame AddFrameAt KeepFrame }
    LiveFrames { Enter Identify NoteSource }
    Callers { Announce Take }
    ThreadStatics { Locate }
    Startup { Start }
}

pub(crate) struct Helpers {
    methods: Vec<Method>,
    pub overlay: Assembly,
    /// The exception in flight, and the record of the clause that will catch it.
    pub current_exception: Field,
    pub chosen_handler: Field,
    pub handler: Type,
    pub runtime_type: Type,
    pub type_handle: Type,
    pub finalize: Method,
    pub delegate: DelegateFields,
}

pub(crate) struct DelegateFields {
    pub target: Field,
    pub method: Field,
    pub auxiliary: Field,
    pub bound: Field,
    pub list: Field,
    pub count: Field,
}

impl Helpers {
    pub fn find(overlay: Assembly) -> Result<Self> {
        Self::look_up(overlay).map_err(|error| ErrorKind::Fatal.because(format!("the overlay does not load: {error}")))
    }

    fn look_up(overlay: Assembly) -> Result<Self> {
        let universe = overlay.universe;
        let member = |owner: Type, name| Ok(owner.member(owner.def().expect("it has a name").method(name)?));
        let field =
            |owner: Type, name| Result::Ok(Field { def: owner.def().expect("it has a name").field(name)?, owner });
        let own = |name| overlay.find_type("Cilica", name).map(|def| def.ty());
        let (delegate, multicast) = (universe.system("System.Delegate")?, universe.system("System.MulticastDelegate")?);
        Ok(Self {
            methods: NAMES.iter().map(|&(class, name)| member(own(class)?, name)).collect::<Result<_>>()?,
            overlay,
            current_exception: field(own("Exceptions")?, "Current")?,
            chosen_handler: field(own("Exceptions")?, "Target")?,
            handler: own("Handler")?,
            runtime_type: universe.system("System.RuntimeType")?,
            type_handle: universe.system("System.RuntimeTypeHandle")?,
            finalize: member(universe.primitive(Primitive::Object), "Finalize")?,
            delegate: DelegateFields {
                target: field(delegate, "_target")?,
                method: field(delegate, "_methodPtr")?,
                auxiliary: field(delegate, "_methodPtrAux")?,
                bound: field(delegate, "_methodBase")?,
                list: field(multicast, "_invocationList")?,
                count: field(multicast, "_invocationCount")?,
            },
        })
    }

    pub fn method(&self, helper: Helper) -> Method {
        self.methods[helper as usize]
    }
}
