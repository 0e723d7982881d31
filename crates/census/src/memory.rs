//! How much memory this process can use without being killed for it.

use std::{fs, path::Path};

use sysinfo::System;

/// The limit to work under: the one asked for, if the machine has that much, or else most of what
/// is free.
pub(crate) fn limit(asked: Option<u64>) -> u64 {
    let mut system = System::new();
    system.refresh_memory();
    let read = |path: &Path| fs::read_to_string(path).ok();
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    let free = machine.into_iter().chain(container_limit(&read)).chain(address_space(&read)).min();
    match (asked, free) {
        (Some(asked), Some(free)) => asked.min(free / 10 * 9),
        (None, Some(free)) => free / 4 * 3,
        (asked, None) => asked.unwrap_or(moore_solve::DEFAULT_MEMORY_LIMIT),
    }
}

/// The tightest limit of this process's Linux control group and of those above it.
fn container_limit(read: &dyn Fn(&Path) -> Option<String>) -> Option<u64> {
    let groups = read(Path::new("/proc/self/cgroup"))?;
    let limits = groups.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, file) = match controllers {
            "" => ("/sys/fs/cgroup", "memory.max"),
            "memory" => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes"),
            _ => return None,
        };
        let limit = |group| read(&Path::new(root).join(group).join(file))?.trim().parse().ok();
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(limit).min()
    });
    limits.min()
}

/// Half of `ulimit -v`: stacks and the allocator's arenas take address space too.
fn address_space(read: &dyn Fn(&Path) -> Option<String>) -> Option<u64> {
    let limits = read(Path::new("/proc/self/limits"))?;
    let line = limits.lines().find_map(|line| line.strip_prefix("Max address space"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? / 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_enclosing_group_sets_the_limit() {
        let files = |path: &Path| match path.to_str()? {
            "/proc/self/cgroup" => Some("3:cpu:/\n0::/outer/inner\n".to_owned()),
            "/sys/fs/cgroup/outer/inner/memory.max" => Some("max\n".to_owned()),
            "/sys/fs/cgroup/outer/memory.max" => Some("1000\n".to_owned()),
            "/sys/fs/cgroup/memory.max" => Some("5000\n".to_owned()),
            _ => None,
        };
        assert_eq!(container_limit(&files), Some(1000));
        assert_eq!(container_limit(&|_| None), None);
    }
}
