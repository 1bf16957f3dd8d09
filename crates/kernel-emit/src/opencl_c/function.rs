//! Printing a function: its signature, its variables and its control flow.

use kernel_ir::analysis::Cfg;
use kernel_ir::{BlockId, Edge, Function, FunctionId, Module, Op, ParameterInfo, Space, Terminator, Type, Value};

use crate::opencl_c::{line_directive, types};

pub struct Printer<'m> {
    pub module: &'m Module,
    pub function: &'m Function,
    is_kernel: bool,
    /// Only a kernel may declare local memory, so every call passes on the variables that other functions use.
    passed_shared: Vec<u32>,
}

impl<'m> Printer<'m> {
    pub fn new(module: &'m Module, id: FunctionId) -> Self {
        let callees = module.functions[1..].iter();
        let ops = callees.flat_map(|callee| callee.body().map(|value| callee[value].op));
        let mut passed_shared: Vec<u32> =
            ops.filter_map(|op| if let Op::SharedVariable(index) = op { Some(index) } else { None }).collect();
        passed_shared.sort_unstable();
        passed_shared.dedup();
        Self { module, function: &module[id], is_kernel: id == FunctionId::KERNEL, passed_shared }
    }

    pub fn print(&self) -> String {
        let cfg = Cfg::new(self.function);
        // C counts on from a directive, so each line needs one, or it would take a number that is another's.
        let mut place = self.function.body().find_map(|value| self.line_of(value));
        let placed =
            |place: &Option<String>, text: String| place.iter().map(|it| format!("{it}\n")).collect::<String>() + &text;
        let indented = |statement: String| format!("  {statement}");
        let mut lines = vec![self.signature() + " {"];
        if self.is_kernel {
            lines.extend(self.kernel_declarations().into_iter().map(indented));
        }
        lines.extend(self.variables(&cfg).into_iter().map(indented));
        lines = lines.into_iter().map(|line| placed(&place, line)).collect();
        for &block in cfg.order() {
            if block != BlockId::ENTRY {
                lines.push(placed(&place, format!("b{}:", block.0)));
            }
            for &value in &self.function[block].body {
                place = self.line_of(value).or(place);
                lines.push(placed(&place, indented(self.statement(value))));
            }
            lines.push(placed(&place, indented(self.terminator(&self.function[block].terminator))));
        }
        lines.join("\n") + "\n}\n"
    }

    /// `None` for one that the runtime has added, and in a module that was loaded without locations.
    fn line_of(&self, value: Value) -> Option<String> {
        let (file, line) = self.module.locations.trace(self.function[value].location?).next()?;
        (line > 0).then(|| line_directive(file, line))
    }

    pub fn ty(&self, value: Value) -> Type {
        self.function[value].ty
    }

    pub fn operand(&self, value: Value) -> String {
        match self.function.as_constant(value) {
            Some(bits) => types::constant(self.ty(value), bits),
            None => format!("v{}", value.0),
        }
    }

    /// One result of an instruction that has several.
    pub fn member(&self, tuple: Value, index: usize) -> String {
        format!("{}_{index}", self.operand(tuple))
    }

    /// A variable for each result.
    pub fn variables_of(&self, value: Value) -> Vec<(Type, String)> {
        match self.ty(value) {
            Type::Void => Vec::new(),
            Type::Tuple(all) => all.members().enumerate().map(|(index, ty)| (ty, self.member(value, index))).collect(),
            ty => vec![(ty, self.operand(value))],
        }
    }

    pub fn shared_arguments(&self) -> impl Iterator<Item = String> {
        self.passed_shared.iter().map(|index| format!("shared{index}"))
    }

    fn declaration(&self, value: Value) -> String {
        format!("{} {}", types::name(self.ty(value)), self.operand(value))
    }

    fn signature(&self) -> String {
        let (name, params) = (&self.function.name, self.function.params().iter().copied());
        if !self.is_kernel {
            let shared = self.shared_arguments().map(|name| format!("local uchar* {name}"));
            let params: Vec<String> = params.map(|param| self.declaration(param)).chain(shared).collect();
            let params = if params.is_empty() { "void".into() } else { params.join(", ") };
            let inline = match self.function.inline {
                Some(true) => "static __attribute__((always_inline)) ",
                Some(false) => "__attribute__((noinline)) ",
                None => "",
            };
            return format!("{inline}{} {name}({params})", types::name(self.function.result));
        }
        let separate = params.enumerate().filter(|(index, _)| !self.module.packed.contains(index));
        let packed = (!self.module.packed.is_empty()).then(|| "arguments packed".into());
        let params = Vec::from_iter(packed.into_iter().chain(separate.map(|(at, it)| self.kernel_parameter(at, it))));
        let shape =
            self.module.work_group.map(|[x, y, z]| format!("__attribute__((reqd_work_group_size({x}, {y}, {z})))\n"));
        let width =
            self.module.sub_group_size().map(|size| format!("__attribute__((intel_reqd_sub_group_size({size})))\n"));
        // A driver leaves alone a kernel that claims to use vectors itself.
        let hint = self.module.is_scalar.then(|| "__attribute__((vec_type_hint(uint4)))\n".to_owned());
        let attributes: String = [shape, width, hint].into_iter().flatten().collect();
        format!("{attributes}kernel void {name}({})", params.join(", "))
    }

    fn kernel_parameter(&self, index: usize, param: Value) -> String {
        let ParameterInfo { by_value, no_alias, read_only } = self.module.parameters[index];
        let ty = match self.ty(param) {
            _ if by_value.is_some() => format!("argument{index}"),
            // OpenCL aligns the local memory of a launch as the parameter's type asks.
            Type::Ptr(Space::Shared) => types::pointer(Space::Shared, "uint4"),
            Type::Ptr(space) => {
                let pointer = types::pointer(space, if read_only { "const uchar" } else { "uchar" });
                if no_alias { pointer + " restrict" } else { pointer }
            }
            ty => types::name(ty),
        };
        format!("{ty} p{index}")
    }

    /// The shared variables, and the parameters as the IR has them.
    fn kernel_declarations(&self) -> Vec<String> {
        let shared = self.module.shared.iter().enumerate();
        let shared =
            shared.map(|(index, &layout)| format!("local {};", types::memory(&format!("shared{index}"), layout)));
        let params = self.function.params().iter().enumerate().map(|(index, &param)| {
            let member = if self.module.parameters[index].by_value.is_some() { ".bytes" } else { "" };
            let holder = if self.module.packed.contains(&index) { "packed." } else { "" };
            format!("{} = ({}){holder}p{index}{member};", self.declaration(param), types::name(self.ty(param)))
        });
        shared.chain(params).collect()
    }

    /// All at the top, since a `goto` may lead from anywhere to anywhere.
    fn variables(&self, cfg: &Cfg) -> Vec<String> {
        let mut lines = Vec::new();
        for &block in cfg.order() {
            let params = self.function[block].params.iter().filter(|_| block != BlockId::ENTRY);
            for &value in params.chain(&self.function[block].body) {
                if let Op::Alloca(layout) = self.function[value].op {
                    lines.push(types::memory(&format!("memory{}", value.0), layout) + ";");
                }
                lines.extend(
                    self.variables_of(value).into_iter().map(|(ty, name)| format!("{} {name};", types::name(ty))),
                );
            }
        }
        lines
    }

    fn terminator(&self, terminator: &Terminator) -> String {
        match terminator {
            Terminator::Jump(edge) => self.jump(edge),
            Terminator::Branch(condition, [if_true, if_false]) => {
                format!("if ({}) {} else {}", self.operand(*condition), self.jump(if_true), self.jump(if_false))
            }
            Terminator::Return(Some(value)) => format!("return {};", self.operand(*value)),
            Terminator::Return(None) => "return;".into(),
            Terminator::Unreachable => "__builtin_unreachable();".into(),
        }
    }

    /// Parameters take their values all at once, so one that is also an argument is copied before any is assigned.
    fn jump(&self, edge: &Edge) -> String {
        let params = &self.function[edge.target].params;
        let (mut copies, mut assignments) = (String::new(), String::new());
        for (&param, &arg) in params.iter().zip(&edge.args).filter(|(param, arg)| param != arg) {
            let mut source = self.operand(arg);
            if params.contains(&arg) {
                copies += &format!("{} next{} = {source}; ", types::name(self.ty(arg)), param.0);
                source = format!("next{}", param.0);
            }
            assignments += &format!("{} = {source}; ", self.operand(param));
        }
        let goto = format!("goto b{};", edge.target.0);
        if assignments.is_empty() { goto } else { format!("{{ {copies}{assignments}{goto} }}") }
    }
}
