//! How much memory this process can use, and how many threads, without being killed for it.

use std::{fs, num::NonZero, path::Path, thread};

use moore_rules::Stop;
use sysinfo::System;

/// The address space that glibc's allocator sets aside for each thread.
const ARENA: u64 = 64 << 20;

/// What the program's code and its main thread take of the address space, and of the data segment.
const PROGRAM_ADDRESS_SPACE: u64 = 48 << 20;
const PROGRAM_DATA: u64 = 4 << 20;

/// What the system says of this process's memory, in bytes.
#[derive(Debug, Default)]
pub struct Machine {
    /// An estimate of what could be used now.
    free: Option<u64>,
    /// All that the machine has.
    total: Option<u64>,
    /// Its control group's hard limit.
    container: Option<u64>,
    /// `ulimit -v`.
    address_space: Option<u64>,
    /// `ulimit -d`.
    data: Option<u64>,
    /// The other processes that run on its cores.
    neighbours: usize,
}

impl Machine {
    /// The stack that each thread needs, for a formula at the limit of nesting in any build.
    pub const STACK: usize = 16 << 20;

    /// Asks the system.
    pub fn detect() -> Self {
        let mut system = System::new();
        system.refresh_memory();
        // Only Linux counts its caches as available. macOS can report next to nothing.
        let free = if cfg!(target_os = "linux") {
            system.available_memory()
        } else {
            system.available_memory().max(system.total_memory() / 2)
        };
        let groups = control_groups(&|path| fs::read_to_string(path).ok());
        let machine = Some(free).filter(|&bytes| bytes > 0);
        Self {
            free: machine.into_iter().chain(groups.iter().filter_map(Group::free)).min(),
            total: Some(system.total_memory()).filter(|&bytes| bytes > 0),
            container: groups.iter().filter_map(|group| group.max).min(),
            #[cfg(unix)]
            address_space: soft_limit(rlimit::Resource::AS),
            #[cfg(not(unix))]
            address_space: None,
            #[cfg(unix)]
            data: soft_limit(rlimit::Resource::DATA),
            #[cfg(not(unix))]
            data: None,
            neighbours: 0,
        }
    }

    /// The first core that this process may run on, or 0 if the system does not say. Processes that a
    /// launcher has bound to the same cores have the same.
    pub fn first_core() -> u16 {
        first_core_in(&fs::read_to_string("/proc/self/status").unwrap_or_default()).unwrap_or(0)
    }

    /// An equal part of the memory, for one of so many processes.
    #[must_use]
    pub fn sharing_memory_among(self, processes: usize) -> Self {
        Self { free: self.free.map(|bytes| bytes / processes.max(1) as u64), ..self }
    }

    /// An equal part of the cores that this process may run on, for one of so many that run on those.
    #[must_use]
    pub fn sharing_cores_among(self, processes: usize) -> Self {
        Self { neighbours: processes.saturating_sub(1), ..self }
    }

    /// Whether a limit of `bytes` could be had by asking for it.
    pub(crate) fn could_give(&self, bytes: u64) -> bool {
        bytes <= self.memory_limit(Some(self.total.unwrap_or(u64::MAX)), 1)
    }

    /// The threads to run: those asked for, or one for each core, as far as their stacks leave half
    /// of each `ulimit`. No result depends on the number.
    pub fn threads(&self, asked: Option<usize>) -> usize {
        let from_rayon = || std::env::var("RAYON_NUM_THREADS").ok()?.parse::<NonZero<usize>>().ok();
        let own_cores =
            || thread::available_parallelism().map_or(1, usize::from) / (1 + self.neighbours);
        let cores = || from_rayon().map_or_else(own_cores, usize::from);
        let fitting = self.ulimits().map(|(room, per_thread)| room / 2 / per_thread).min();
        let fitting = fitting.and_then(|threads| usize::try_from(threads).ok());
        asked.unwrap_or_else(cores).min(fitting.unwrap_or(usize::MAX)).max(1)
    }

    /// The limit to work under: the one asked for, or else most of what is free. Neither passes
    /// what the system enforces.
    pub fn memory_limit(&self, asked: Option<u64>, threads: usize) -> u64 {
        let default = self.free.map_or(moore_solve::DEFAULT_MEMORY_LIMIT, |free| free / 4 * 3);
        // The allocator rounds up and leaves holes, which these limits count too.
        let beside_stacks = self
            .ulimits()
            .map(|(room, per_thread)| room.saturating_sub(threads as u64 * per_thread) / 4 * 3);
        let container = self.container.map(|bytes| bytes / 10 * 9);
        beside_stacks.chain(container).fold(asked.unwrap_or(default), u64::min)
    }

    /// For each `ulimit` that is set, the room that the program leaves, and what a thread takes.
    fn ulimits(&self) -> impl Iterator<Item = (u64, u64)> {
        let stack = Self::STACK as u64;
        let limits = [
            (self.address_space, PROGRAM_ADDRESS_SPACE, stack + ARENA),
            (self.data, PROGRAM_DATA, stack),
        ];
        limits.into_iter().filter_map(|(limit, program, per_thread)| {
            Some((limit?.saturating_sub(program), per_thread))
        })
    }
}

/// Whether work stopped for lack of memory that this machine could give it.
pub(crate) fn lacks_only_a_higher_limit(stop: &Stop) -> bool {
    matches!(*stop, Stop::Memory { needed, .. } if Machine::detect().could_give(needed))
}

fn first_core_in(status: &str) -> Option<u16> {
    let cores = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:"))?;
    cores.split(['-', ',']).next()?.trim().parse().ok()
}

#[cfg(unix)]
fn soft_limit(resource: rlimit::Resource) -> Option<u64> {
    resource.get_soft().ok().filter(|&limit| limit != rlimit::INFINITY)
}

/// The memory of a Linux control group.
#[derive(Debug, PartialEq)]
struct Group {
    /// Past this its processes are killed.
    max: Option<u64>,
    /// Past this they are slowed to a crawl.
    high: Option<u64>,
    /// What they use, but for cached files, which are dropped when memory is short.
    used: u64,
}

impl Group {
    fn free(&self) -> Option<u64> {
        Some(self.max.into_iter().chain(self.high).min()?.saturating_sub(self.used))
    }
}

/// This process's control groups, and all those above them.
fn control_groups(read: &dyn Fn(&Path) -> Option<String>) -> Vec<Group> {
    let mut groups = Vec::new();
    for line in read(Path::new("/proc/self/cgroup")).unwrap_or_default().lines() {
        let Some((controllers, own)) =
            line.split_once(':').and_then(|(_, rest)| rest.split_once(':'))
        else {
            continue;
        };
        let [root, max, usage, prefix] = match controllers {
            "" => ["/sys/fs/cgroup", "memory.max", "memory.current", ""],
            "memory" => [
                "/sys/fs/cgroup/memory",
                "memory.limit_in_bytes",
                "memory.usage_in_bytes",
                "total_",
            ],
            _ => continue,
        };
        for group in Path::new(own.trim_start_matches('/')).ancestors() {
            let file = |name: &str| read(&Path::new(root).join(group).join(name));
            let number = |name: &str| file(name)?.trim().parse::<u64>().ok();
            let statistics = file("memory.stat").unwrap_or_default();
            let statistic = |name: &str| {
                let value =
                    |line: &str| line.strip_prefix(prefix)?.strip_prefix(name)?.parse().ok();
                statistics.lines().find_map(value).unwrap_or(0_u64)
            };
            let cached = statistic("active_file ") + statistic("inactive_file ");
            groups.push(Group {
                max: number(max),
                high: number("memory.high"),
                used: number(usage).unwrap_or(0).saturating_sub(cached),
            });
        }
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIB: u64 = 1 << 20;

    #[test]
    fn each_enclosing_group_counts_its_use_and_its_soft_limit() {
        let files = |path: &Path| {
            let text = match path.to_str()? {
                "/proc/self/cgroup" => "3:cpu:/\n0::/outer/inner\n",
                "/sys/fs/cgroup/outer/inner/memory.max" => "max\n",
                "/sys/fs/cgroup/outer/memory.max" => "1000\n",
                "/sys/fs/cgroup/outer/memory.high" => "800\n",
                "/sys/fs/cgroup/outer/memory.current" => "500\n",
                "/sys/fs/cgroup/outer/memory.stat" => "active_file 7\ninactive_file 200\n",
                "/sys/fs/cgroup/memory.max" => "5000\n",
                _ => return None,
            };
            Some(text.to_owned())
        };
        let free: Vec<_> = control_groups(&files).iter().map(Group::free).collect();
        assert_eq!(free, [None, Some(507), Some(5000)]);
        assert_eq!(control_groups(&|_| None), []);
    }

    #[test]
    fn a_warm_container_of_the_first_version_has_its_cache_free() {
        let files = |path: &Path| {
            let text = match path.file_name()?.to_str()? {
                "cgroup" => "4:memory:/\n",
                "memory.limit_in_bytes" => "1000\n",
                "memory.usage_in_bytes" => "990\n",
                "memory.stat" => "active_file 1\ntotal_inactive_file 90\ntotal_active_file 800\n",
                _ => return None,
            };
            Some(text.to_owned())
        };
        assert_eq!(control_groups(&files)[0].free(), Some(900));
    }

    #[test]
    fn only_processes_on_the_same_cores_divide_them() {
        let alone = Machine::default().threads(None);
        let bound = Machine { free: Some(16 * MIB), ..Machine::default() }.sharing_memory_among(4);
        assert_eq!((bound.threads(None), bound.memory_limit(None, 1)), (alone, 3 * MIB));
        if std::env::var_os("RAYON_NUM_THREADS").is_none() {
            assert_eq!(bound.sharing_cores_among(2).threads(None), (alone / 2).max(1));
        }
        for (cores, first) in [("16-31,48-63", 16), ("3,7", 3), ("5", 5)] {
            let status = format!("Cpus_allowed:\tff\nCpus_allowed_list:\t{cores}\n");
            assert_eq!(first_core_in(&status), Some(first));
        }
    }

    #[test]
    fn asking_gives_no_more_than_the_machine_has_or_enforces() {
        let machine = Machine { free: Some(MIB), total: Some(200 * MIB), ..Machine::default() };
        assert!(machine.could_give(200 * MIB) && !machine.could_give(201 * MIB));
        assert!(!Machine { container: Some(100 * MIB), ..machine }.could_give(100 * MIB));
    }

    #[test]
    fn the_user_overrules_an_estimate_but_not_what_is_enforced() {
        let machine = Machine { free: Some(4 * MIB), ..Machine::default() };
        assert_eq!(machine.memory_limit(None, 1), 3 * MIB);
        assert_eq!(machine.memory_limit(Some(500 * MIB), 1), 500 * MIB);
        let contained = Machine { container: Some(100 * MIB), ..machine };
        assert_eq!(contained.memory_limit(Some(500 * MIB), 1), 90 * MIB);
    }

    #[test]
    fn stacks_count_against_a_ulimit() {
        let machine = Machine { data: Some(132 * MIB), ..Machine::default() };
        assert_eq!(machine.threads(Some(64)), 4);
        assert_eq!(machine.memory_limit(None, 4), 48 * MIB);
        assert_eq!(Machine::default().threads(Some(64)), 64);
    }
}
