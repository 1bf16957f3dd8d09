//! User objects.

use std::sync::Arc;

use hip_abi::*;

use crate::api::{Out, entry};
use crate::error::{Error, Result, Status, valid};
use crate::graph::{Graph, UserObject};

#[unsafe(no_mangle)]
extern "C" fn hipUserObjectCreate(
    handle: Out<usize>,
    data: usize,
    destroy: Option<extern "C" fn(usize)>,
    count: u32,
    flags: u32,
) -> Status {
    entry(|| {
        let destroy = destroy.ok_or(Error::InvalidValue)?;
        handle.check().and(valid(count > 0 && flags == hipUserObjectNoDestructorSync))?;
        handle.write(UserObject::create(count, move || destroy(data)))
    })
}

fn find(handle: usize, count: u32) -> Result<Arc<UserObject>> {
    valid(count > 0).and(UserObject::find(handle))
}

/// As in AMD's runtime, an object that is already destroyed can be released, to no effect.
fn release(handle: usize, count: u32, give_up: impl FnOnce(&Arc<UserObject>)) -> Result<()> {
    valid(count > 0 && handles::was_issued(handle as hipUserObject_t))?;
    if let Ok(object) = UserObject::find(handle) {
        give_up(&object);
    }
    Ok(())
}

#[unsafe(no_mangle)]
extern "C" fn hipUserObjectRetain(handle: usize, count: u32) -> Status {
    entry(|| find(handle, count).map(|object| object.retain(count)))
}

#[unsafe(no_mangle)]
extern "C" fn hipUserObjectRelease(handle: usize, count: u32) -> Status {
    entry(|| release(handle, count, |object| object.release(count)))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphRetainUserObject(graph: usize, handle: usize, count: u32, flags: u32) -> Status {
    entry(|| {
        let object = valid(flags <= hipGraphUserObjectMove).and(find(handle, count))?;
        Graph::find(graph)?.lock().user_objects.add(&object, count);
        if flags == hipGraphUserObjectMove {
            object.release(count);
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphReleaseUserObject(graph: usize, handle: usize, count: u32) -> Status {
    entry(|| {
        let graph = Graph::find(graph)?;
        release(handle, count, |object| graph.lock().user_objects.remove(object, count))
    })
}
