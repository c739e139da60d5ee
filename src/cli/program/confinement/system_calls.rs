//! The system calls that reach beyond a program's folder, and that Landlock does not govern.

use std::collections::BTreeMap;

use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

/// These are too new for `libc`, and have one number on every processor.
const FCHMODAT2: i64 = 452;
const SETXATTRAT: i64 = 463;
const REMOVEXATTRAT: i64 = 466;
const FILE_SETATTR: i64 = 469;
/// On x86-64, a call may have a second number with this bit set.
const X32: i64 = 0x4000_0000;

/// The network, new namespaces, and the kernel's objects that outlive a process.
const REFUSED: &[i64] = &[
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    libc::SYS_unshare,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_mq_open,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
];

/// Ordinary tools make these calls, so they succeed and do nothing. They would leave the process
/// group, slow another process, or change any file's owner or times.
const IGNORED: &[i64] = &[
    libc::SYS_setsid,
    libc::SYS_setpriority,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setscheduler,
    libc::SYS_sched_setattr,
    libc::SYS_ioprio_set,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    SETXATTRAT,
    REMOVEXATTRAT,
    FILE_SETATTR,
];

/// The older forms of those, which only x86-64 has.
#[cfg(target_arch = "x86_64")]
const IGNORED_OLDER: &[i64] =
    &[libc::SYS_chown, libc::SYS_lchown, libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat];
#[cfg(not(target_arch = "x86_64"))]
const IGNORED_OLDER: &[i64] = &[];

/// The calls that change a file's mode, each with the place of that argument.
const MODE_CHANGES: &[(i64, u8)] = &[
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_chmod, 1),
    (libc::SYS_fchmod, 1),
    (libc::SYS_fchmodat, 2),
    (FCHMODAT2, 2),
];

/// Each call, with the cases in which it is meant. Without any, it always is.
type Calls = BTreeMap<i64, Vec<SeccompRule>>;

/// Binds this thread, and all that it starts. They may join this process group, and no other.
pub fn restrict(group: u32) -> Result<(), seccompiler::Error> {
    let always = |calls: &[i64]| Calls::from_iter(calls.iter().map(|&call| (call, Vec::new())));

    let mut refused = always(REFUSED);
    // A pair of datagram sockets could send to a third.
    let kinds = [libc::SOCK_DGRAM, libc::SOCK_RAW];
    let datagrams = kinds.map(|kind| when(1, SeccompCmpOp::MaskedEq(0xf), kind as u64));
    refused.insert(libc::SYS_socketpair, datagrams.into_iter().collect::<Result<_, _>>()?);
    // A process may set only its own limits.
    refused.insert(libc::SYS_prlimit64, vec![when(0, SeccompCmpOp::Ne, 0)?]);
    answer(refused, libc::EPERM)?;

    let mut ignored = always(&[IGNORED, IGNORED_OLDER].concat());
    ignored.insert(libc::SYS_setpgid, vec![when(1, SeccompCmpOp::Ne, group.into())?]);
    // A linker has to make its output executable. This one mode shows no file to others, and takes
    // none from its owner.
    for &(call, mode) in MODE_CHANGES {
        ignored.insert(call, vec![when(mode, SeccompCmpOp::Ne, 0o700)?]);
    }
    answer(ignored, 0)?;

    // It would fill the disk faster than that can be noticed. The C library then writes instead.
    answer(always(&[libc::SYS_fallocate]), libc::EOPNOTSUPP)
}

fn when(argument: u8, test: SeccompCmpOp, value: u64) -> Result<SeccompRule, BackendError> {
    SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)?])
}

/// Makes the calls return this error number without being carried out.
fn answer(mut calls: Calls, error: i32) -> Result<(), seccompiler::Error> {
    calls.extend(calls.clone().into_iter().map(|(call, cases)| (call | X32, cases)));
    let (action, processor) = (SeccompAction::Errno(error as u32), std::env::consts::ARCH);
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, action, processor.try_into()?)?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)
}
