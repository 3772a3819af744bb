//! Where a method's arguments and local variables live.

use std::ops::Range;
use std::sync::Arc;

use cilica_cil::il::Instr;
use cilica_ir::debug::{Description, Variable};
use cilica_ir::{Access, Layout, Memory, Place, Ty};
use cilica_types::{Method, MethodDef, Result, Scope, Type};

use super::Decoded;
use crate::debug::{MethodSource, parameter_names};
use crate::emit::{Emitter, Operand, invalid, lay_out_block};

enum Home {
    /// An argument that is only read.
    Value(Operand),
    Place(Place),
    /// A small integer whose address is never taken, held extended so that reading it costs nothing.
    Extended(Place, Access),
    /// In a filter, a variable that no filter names.
    Absent,
}

#[derive(Clone, Copy, Default)]
struct Usage {
    is_stored: bool,
    is_addressed: bool,
    /// A filter names it. Filters are functions of their own, so such variables lie together in one block.
    is_captured: bool,
    /// A debugger is told of it, so it lies in a local of its own type.
    is_described: bool,
}

/// Arguments, and then locals.
pub(super) struct Variables {
    homes: Vec<(Type, Home)>,
    argument_count: usize,
    /// What a filter is given.
    pub captures: Option<Place>,
}

/// A variable's index among the arguments and locals, its name in the source, and a local's scope.
type Name = (usize, &'static str, Option<Range<u32>>);

pub(super) fn names(body: MethodDef, source: &MethodSource) -> Result<Vec<Name>> {
    let this = body.signature()?.has_this.then_some(Some("this"));
    let arguments: Vec<_> = this.into_iter().chain(parameter_names(body)?).collect();
    let locals =
        source.locals.iter().map(|own| (arguments.len() + usize::from(own.index), own.name, Some(own.scope.clone())));
    Ok(arguments.iter().enumerate().filter_map(|(index, &name)| Some((index, name?, None))).chain(locals).collect())
}

/// The variable that an instruction names, and whether it stores it or takes its address.
fn named(instr: &Instr, argument_count: usize) -> Option<(usize, bool, bool)> {
    use Instr::*;
    let index = match *instr {
        LdArg(index) | LdArgA(index) | StArg(index) if usize::from(index) < argument_count => index.into(),
        LdLoc(index) | LdLocA(index) | StLoc(index) => argument_count + usize::from(index),
        _ => return None,
    };
    Some((index, matches!(instr, StArg(_) | StLoc(_)), matches!(instr, LdArgA(_) | LdLocA(_))))
}

impl Variables {
    pub fn new(
        emit: &mut Emitter,
        method: Method,
        scope: &Scope,
        decoded: &Decoded,
        is_filter: bool,
        args: Vec<Operand>,
        names: Option<Vec<Name>>,
    ) -> Result<Self> {
        let body = &decoded.header;
        let mut declared: Vec<(Type, bool)> = method.argument_types()?.into_iter().map(|ty| (ty, false)).collect();
        let argument_count = declared.len();
        declared.extend(scope.locals(body.locals)?);
        let mut usages = find_usages(decoded, is_filter, argument_count, declared.len());
        for (index, ..) in names.iter().flatten() {
            usages.get_mut(*index).into_iter().for_each(|usage| usage.is_described = true);
        }
        let (layout, offsets) = lay_out_captures(&declared, &usages)?;
        let captures = match layout.size {
            _ if is_filter => Some(Place::Memory(args[0].scalar()?, 0, Memory::Stack)),
            0 => None,
            _ => Some(Place::Local(emit.function.add_local(Arc::new(layout)), 0)),
        };
        let mut variables = Self { homes: Vec::with_capacity(declared.len()), argument_count, captures };
        let mut args = args.into_iter();
        for (index, ((ty, is_pinned), usage)) in declared.into_iter().zip(usages).enumerate() {
            let shape = ty.shape()?;
            let mut incoming = args.next().filter(|_| !is_filter);
            let home = match (captures.filter(|_| usage.is_captured), &incoming, shape.scalar) {
                (Some(captures), ..) => Home::Place(captures.offset_by(offsets[index])),
                _ if is_filter => Home::Absent,
                _ if usage.is_described => Home::Place(emit.temporary(ty)?),
                (_, &Some(Operand::Large(_, place)), _) => {
                    incoming = None;
                    Home::Place(place)
                }
                (_, Some(value), _) if !usage.is_stored && !usage.is_addressed => Home::Value(value.clone()),
                (.., Some(access)) if access.size() < 4 && !usage.is_addressed => {
                    let local = emit.function.add_local(Arc::new(Layout::scalar(Access::I32)));
                    Home::Extended(Place::Local(local, 0), access)
                }
                _ => Home::Place(emit.temporary(ty)?),
            };
            if let Home::Place(Place::Local(local, _)) = home {
                emit.function.locals[local].pinned |= is_pinned;
            }
            // References are always cleared, or a struct that is copied half set would put rubbish in the heap.
            let must_clear =
                index >= argument_count && !is_filter && (body.init_locals || shape.layout.has_references());
            match (&home, incoming) {
                (Home::Value(_), _) => {}
                (_, Some(value)) => store(emit, &home, ty, value)?,
                (Home::Place(place), None) if must_clear => emit.zero_value(*place, ty)?,
                (Home::Extended(place, _), None) if must_clear => {
                    let zero = emit.zero(Ty::I32);
                    emit.store(*place, Access::I32, zero);
                }
                _ => {}
            }
            variables.homes.push((ty, home));
        }
        emit.function.description = names.map(|names| Box::new(variables.describe(emit.front, names)));
        Ok(variables)
    }

    /// A filter's variables lie in its method's frame, and are left out.
    fn describe(&self, front: &crate::Frontend, names: Vec<Name>) -> Description {
        let describe = |(index, name, scope): Name| match *self.homes.get(index)? {
            (ty, Home::Place(Place::Local(local, offset))) => {
                Some(Variable { name, ty: front.variable_type(ty), scope, local, offset })
            }
            _ => None,
        };
        Description { variables: names.into_iter().filter_map(describe).collect(), frame: None }
    }

    fn home(&self, instr: &Instr) -> Result<&(Type, Home)> {
        let found = named(instr, self.argument_count).and_then(|(index, ..)| self.homes.get(index));
        found.ok_or_else(|| invalid("there is no such variable"))
    }

    pub fn argument_count(&self) -> usize {
        self.argument_count
    }

    pub fn load(&self, emit: &mut Emitter, instr: &Instr) -> Result<Operand> {
        match self.home(instr)? {
            (_, Home::Value(value)) => Ok(value.clone()),
            (ty, Home::Place(place)) => emit.load_value(*place, *ty),
            (ty, Home::Extended(place, access)) => {
                let value = emit.load(*place, Access::I32);
                emit.describe(value, *ty, *access);
                Ok(value.into())
            }
            (_, Home::Absent) => Err(leaves_filter()),
        }
    }

    pub fn store(&self, emit: &mut Emitter, instr: &Instr, value: Operand) -> Result<()> {
        let (ty, home) = self.home(instr)?;
        store(emit, home, *ty, value)
    }

    pub fn address(&self, emit: &mut Emitter, instr: &Instr) -> Result<Operand> {
        match self.home(instr)? {
            (_, Home::Place(place)) => Ok(emit.address(*place).into()),
            _ => Err(leaves_filter()),
        }
    }
}

fn leaves_filter() -> cilica_types::Error {
    invalid("control leaves a filter")
}

fn store(emit: &mut Emitter, home: &Home, ty: Type, value: Operand) -> Result<()> {
    match *home {
        Home::Place(place) => emit.store_value(place, ty, value),
        Home::Extended(place, access) => {
            let value = emit.coerce(value.scalar()?, Ty::I32)?;
            let value = emit.normalize(value, access);
            emit.store(place, Access::I32, value);
            Ok(())
        }
        Home::Value(_) | Home::Absent => Err(leaves_filter()),
    }
}

fn find_usages(decoded: &Decoded, is_filter: bool, argument_count: usize, count: usize) -> Vec<Usage> {
    let mut usages = vec![Usage::default(); count];
    // A filter has only the captured variables, which lie in memory however they are used.
    let own = decoded.instrs.iter().take_while(|_| !is_filter).map(|(_, instr)| (instr, false));
    for (instr, is_captured) in own.chain(decoded.captured.iter().map(|instr| (instr, true))) {
        if let Some((index, is_stored, is_addressed)) = named(instr, argument_count)
            && let Some(usage) = usages.get_mut(index)
        {
            usage.is_stored |= is_stored;
            usage.is_addressed |= is_addressed;
            usage.is_captured |= is_captured;
        }
    }
    usages
}

fn lay_out_captures(declared: &[(Type, bool)], usages: &[Usage]) -> Result<(Layout, Vec<u32>)> {
    let captured = declared.iter().zip(usages).filter(|(_, usage)| usage.is_captured);
    let (layout, offsets) = lay_out_block(captured.map(|((ty, _), _)| *ty))?;
    let mut offsets = offsets.into_iter();
    let offset_of = |usage: &Usage| usage.is_captured.then(|| offsets.next()).flatten().unwrap_or(0);
    Ok((layout, usages.iter().map(offset_of).collect()))
}
