//! Writes a random C# program from a seed. It always ends, and what it adds to its checksum is fully defined.

mod expressions;
mod places;
mod random;
mod statements;
mod types;

use super::syntax::Syntax;
use places::Variable;
use random::Random;
use types::{DOUBLE, Ty, Type};

/// Roughly the most statements that one call may run.
const MOST_COST: usize = 3000;

#[derive(Clone)]
struct Method {
    name: String,
    /// The type of `this`.
    owner: Option<Ty>,
    /// Each type, and whether it is passed by reference.
    params: Vec<(Ty, bool)>,
    result: Option<Ty>,
    cost: usize,
}

/// What the statement that is being written stands in.
#[derive(Clone, Copy, Default)]
struct Context {
    result: Option<Ty>,
    /// How often the loops around it may run it.
    repeats: usize,
    in_loop: bool,
    in_handler: bool,
    in_finally: bool,
}

struct Generator {
    random: Random,
    types: Vec<Type>,
    favourites: Vec<Ty>,
    /// A method calls only earlier ones.
    methods: Vec<Method>,
    scope: Vec<Variable>,
    context: Context,
    /// Of the method so far.
    cost: usize,
    statements_left: usize,
    names: usize,
}

/// The members of a namespace. `Code.Run()` runs the program.
pub fn program(seed: u64) -> Syntax {
    let generator = Generator {
        random: Random::new(seed),
        types: Vec::new(),
        favourites: Vec::new(),
        methods: Vec::new(),
        scope: Vec::new(),
        context: Context::default(),
        cost: 0,
        statements_left: 0,
        names: 0,
    };
    generator.program()
}

impl Generator {
    fn program(mut self) -> Syntax {
        let mut declarations = self.invent_types();
        let mut members: Vec<_> = (DOUBLE + 1..self.types.len()).flat_map(|ty| self.helpers(ty)).collect();
        for _ in 0..self.random.between(2, 5) {
            let (ty, mut name) = (self.any_type(), self.fresh("s"));
            let field = format!("public static {} {name} = {};", self.name(ty), self.make(ty, &self.names.to_string()));
            if self.random.chance(15) {
                let class = self.fresh("Lazy");
                let text = format!("static class {class} {{ {field} static {class}() {{ Sum({}); }} }}", self.names);
                declarations.push(Syntax::declaration(&class, text, []));
                name = format!("{class}.{name}");
            } else {
                members.push(Syntax::declaration(&name, field, []));
            }
            self.scope.push(Variable { can_capture: true, ..Variable::alias(name, ty) });
        }
        for _ in 0..self.random.between(2, 5) {
            declarations.push(self.method());
        }
        (self.context, self.cost) = (Context::default(), 0);
        let mut steps = Vec::new();
        for method in self.methods.clone().iter().flat_map(|method| [method, method]) {
            let Some(call) = self.call(method, 1) else { continue };
            let step = method.result.map_or("$;".into(), |result| self.sum(result, "$"));
            steps.push(Syntax::statement(format!("try {{ {step} }} catch (Exception e) {{ Caught(e); }}"), [call]));
        }
        steps.extend(self.scope.iter().map(|variable| Syntax::statement(self.sum(variable.ty, &variable.name), [])));
        members.push(Syntax::frame("public static void Run() { unchecked {\n$} }\n", [Syntax::frame("", steps)]));
        declarations.push(Syntax::frame("static unsafe partial class Code {\n$}\n", [Syntax::frame("", members)]));
        Syntax::frame("", declarations)
    }

    fn method(&mut self) -> Syntax {
        let (name, outer) = (self.fresh("M"), self.scope.len());
        let owner = self.type_where(|ty| ty.is_own).filter(|_| self.random.chance(30));
        self.scope.extend(
            owner.map(|ty| Variable { is_fixed: self.types[ty].is_reference(), ..Variable::alias("this".into(), ty) }),
        );
        let params: Vec<_> = (0..self.random.below(5)).map(|_| (self.any_type(), self.random.chance(30))).collect();
        let mut list = Vec::new();
        for &(ty, is_ref) in &params {
            let name = self.fresh("p");
            list.push(format!("{}{} {name}", if is_ref { "ref " } else { "" }, self.name(ty)));
            self.scope.push(if is_ref { Variable::alias(name, ty) } else { self.local(name, ty) });
        }
        let result = self.random.chance(75).then(|| self.any_type());
        (self.context, self.cost) = (Context { result, repeats: 1, ..Context::default() }, 0);
        self.statements_left = self.random.pick(&[2, 6, 15, 25, 40]);
        let body = self.block_ending(usize::MAX, 4, |this| {
            result.map(|ty| Syntax::frame("return $;\n", [this.expression(ty, 2)]))
        });
        self.scope.truncate(outer);

        let (class, modifier) = match owner {
            Some(ty) => (format!("{} {}", self.types[ty].keyword(), self.name(ty)), ""),
            None => ("class Code".into(), "static "),
        };
        let result_name = result.map_or("void".into(), |ty| self.name(ty));
        let header = format!("{}public {modifier}{result_name} {name}({})", self.inlining(), list.join(", "));
        self.methods.push(Method { name: name.clone(), owner, params, result, cost: self.cost });
        Syntax::declaration(&name, format!("unsafe partial {class} {{ {header} {{ unchecked {{\n$}} }} }}"), [body])
    }

    fn inlining(&self) -> &'static str {
        self.random.pick(&[
            "",
            "[MethodImpl(MethodImplOptions.NoInlining)] ",
            "[MethodImpl(MethodImplOptions.AggressiveInlining)] ",
        ])
    }

    fn fresh(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }
}
