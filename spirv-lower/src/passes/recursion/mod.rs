//! OpenCL has no recursion, so functions that call each other merge into one loop with a stack of its own.
//!
//! ```text
//! dispatcher(state, frame):
//!   loop: go to the block with the number `state`
//!     call:    fill the next frame; state = the callee's start; frame = the next frame
//!     return:  leave the result in the frame; state, frame = those saved in the frame
//! ```
//!
//! Each of the functions becomes a wrapper that pushes the first frame and calls the dispatcher.

mod frame;

use kernel_ir::{Binary, BlockId, Builder, Compare, Function, FunctionId, Op, Symbol, Terminator, Type, Value};

use crate::program::{Program, callees};
use crate::scalar;
use frame::{FIRST_PARAM_SLOT, Member, RESULT_SLOT};

/// The state to which the outermost call returns.
const DONE: u64 = 0;

pub fn run(program: &mut Program) {
    for component in program.components() {
        let ids: Vec<FunctionId> = component.iter().map(|&index| FunctionId(index as u32)).collect();
        if callees(&program.functions[component[0]]).any(|callee| ids.contains(&callee)) {
            merge(program, &ids);
        }
    }
}

/// What the pieces of one dispatcher need to know of each other.
struct Plan<'a> {
    ids: &'a [FunctionId],
    members: Vec<Member>,
    /// The state of each member's first resume point; those of its others follow.
    first_states: Vec<u64>,
    stack_overflow: FunctionId,
}

fn merge(program: &mut Program, ids: &[FunctionId]) {
    let members: Vec<Member> = ids.iter().map(|id| Member::new(program.functions[id.index()].clone(), ids)).collect();
    let next_state =
        |state: &mut u64, member: &Member| Some(std::mem::replace(state, *state + member.resume_points.len() as u64));
    let first_states = members.iter().scan(DONE + 1, next_state).collect();
    let plan = Plan { ids, members, first_states, stack_overflow: program.stack_overflow };
    let dispatcher = FunctionId(program.functions.len() as u32);
    program.functions.push(plan.dispatcher());
    for id in ids {
        program.functions[id.index()] = plan.wrapper(*id, &program.functions[id.index()], dispatcher);
    }
}

/// The address of the frame that starts this many bytes into the stack.
fn frame_address(b: &mut Builder, frame: Value) -> Value {
    let stack = scalar::address_of(b, Symbol::Stack);
    b.offset(stack, frame, 1)
}

impl Plan<'_> {
    /// Fills a frame for a call, and gives the state in which the callee starts. The frame opens with `link`: the state
    /// and the frame to return to.
    fn push_frame(&self, b: &mut Builder, callee: FunctionId, frame: Value, link: [Value; 2], args: &[Value]) -> Value {
        let index = self.ids.iter().position(|&id| id == callee).expect("a member");
        let end = b.binary_with(Binary::Add, frame, self.members[index].frame_size.into());
        let (size, taken) = (b.emit(Op::StackSize, Type::I32, &[]), scalar::address_of(b, Symbol::StackTaken));
        let taken = b.load(Type::I32, taken);
        let limit = b.binary(Binary::Sub, size, taken);
        let (is_full, full, room) =
            (b.compare(Compare::ULt, limit, end), b.function.add_block(), b.function.add_block());
        b.branch(is_full, full, room);
        b.function.at(full).emit(Op::Call(self.stack_overflow), Type::Void, &[]);
        b.block = room;

        let address = frame_address(b, frame);
        for (offset, word) in [0, 4].into_iter().zip(link) {
            let place = b.offset_by(address, offset);
            b.store(place, word);
        }
        args.iter().enumerate().for_each(|(index, &arg)| scalar::store_slot(b, address, FIRST_PARAM_SLOT + index, arg));
        b.constant(Type::I32, self.first_states[index])
    }

    fn wrapper(&self, id: FunctionId, original: &Function, dispatcher: FunctionId) -> Function {
        let mut wrapper = Function::new(&original.name, original.result);
        let args: Vec<_> =
            original.params().iter().map(|&it| wrapper.add_param(BlockId::ENTRY, original[it].ty)).collect();
        let b = &mut wrapper.at(BlockId::ENTRY);
        let top = scalar::address_of(b, Symbol::StackTop);
        let (frame, done) = (b.load(Type::I32, top), b.constant(Type::I32, DONE));
        let state = self.push_frame(b, id, frame, [done, frame], &args);
        b.emit(Op::Call(dispatcher), Type::Void, &[state, frame]);
        b.store(top, frame);
        let address = frame_address(b, frame);
        let result =
            (original.result != Type::Void).then(|| scalar::load_slot(b, original.result, address, RESULT_SLOT));
        b.terminate(Terminator::Return(result));
        kernel_ir::simplify::run(&mut wrapper);
        wrapper
    }

    fn dispatcher(&self) -> Function {
        let mut function = Function::new(format!("{}_recursion", self.members[0].function.name), Type::Void);
        let start = [(); 2].map(|()| function.add_param(BlockId::ENTRY, Type::I32));
        let b = &mut function.at(BlockId::ENTRY);
        let (header, current) = b.block_like(&start);
        b.jump(header, &start);
        // One way back to the header keeps it one plain loop.
        let (latch, next) = b.block_like(&start);
        b.function.at(latch).jump(header, &next);

        let done = b.function.add_block();
        b.function[done].terminator = Terminator::Return(None);
        let mut targets = vec![done];
        for (member, &first_state) in self.members.iter().zip(&self.first_states) {
            targets.extend(member.build(b.function, self, first_state, current[1], latch));
        }
        b.block = header;
        b.switch(current[0], &targets);
        kernel_ir::simplify::run(&mut function);
        function
    }
}
