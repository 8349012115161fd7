//! UDP sockets, and the addresses that players type.

use crate::logging::OrLog;
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};

pub const USUAL_PORT: u16 = 7373;
/// A flood must not keep a frame from ending.
pub const MOST_A_POLL: usize = 2048;

/// Carries packets, or loses them.
pub trait Datagrams {
    fn send(&mut self, to: SocketAddr, packet: &[u8]);

    /// The next that has come, without waiting.
    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)>;
}

impl Datagrams for UdpSocket {
    fn send(&mut self, to: SocketAddr, packet: &[u8]) {
        self.send_to(packet, to).or_debug(format_args!("a packet was not sent to {to}"));
    }

    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        let mut packet = [0; 4096];
        // Windows reports here, as errors, packets that were too long or that nobody took.
        let results = std::iter::repeat_with(|| self.recv_from(&mut packet)).take(MOST_A_POLL);
        let (length, from) = results
            .take_while(|result| {
                !result.as_ref().is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
            })
            .find_map(|result| result.or_debug("a packet was not received"))?;
        Some((from, packet[..length].to_vec()))
    }
}

/// A host's sockets, each with its address: one for each address family at the most, IPv4 first.
pub struct Sockets {
    open: Vec<(UdpSocket, SocketAddr)>,
    /// They are read in turns, so that a flood on one does not starve the other.
    turn: usize,
}

impl Datagrams for Sockets {
    fn send(&mut self, to: SocketAddr, packet: &[u8]) {
        if let Some((socket, _)) = self.open.iter_mut().find(|(_, at)| at.is_ipv4() == to.is_ipv4())
        {
            Datagrams::send(socket, to, packet);
        }
    }

    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        (0..self.open.len()).find_map(|_| {
            self.turn = (self.turn + 1) % self.open.len();
            self.open[self.turn].0.receive()
        })
    }
}

impl Sockets {
    /// Opens one port on each of `ips` that the machine has. A port that is in use is an error.
    pub(super) fn open(ips: &[IpAddr], mut port: u16) -> io::Result<Self> {
        let (mut open, mut missing) = (Vec::new(), ErrorKind::AddrNotAvailable.into());
        for &ip in ips {
            let address = SocketAddr::new(ip, port);
            let shares_port = ip.is_ipv6() && ips.len() > 1;
            match if shares_port { bind_ipv6_only(address) } else { bind(address) } {
                Ok(socket) => {
                    let address = socket.local_addr()?;
                    port = address.port();
                    open.push((socket, address));
                }
                Err(error) if error.kind() == ErrorKind::AddrInUse => return Err(error),
                Err(error) => missing = error,
            }
        }
        if open.is_empty() { Err(missing) } else { Ok(Self { open, turn: 0 }) }
    }

    /// Where the first listens.
    pub fn address(&self) -> SocketAddr {
        self.open[0].1
    }

    /// What to tell others to join.
    pub fn public_addresses(&self) -> Vec<SocketAddr> {
        let mut all = Vec::new();
        for &(_, listening) in &self.open {
            let ips = match listening.ip() {
                any if any.is_unspecified() => interfaces(),
                one => vec![one],
            };
            let ips = ips.into_iter().filter(|ip| ip.is_ipv4() == listening.is_ipv4());
            all.extend(ips.map(|ip| SocketAddr::new(ip, listening.port())));
        }
        if !all.iter().all(|address| address.ip().is_loopback()) {
            all.retain(|address| !address.ip().is_loopback());
        }
        all
    }
}

/// The machine's addresses, but for those that mean nothing without an interface's name.
fn interfaces() -> Vec<IpAddr> {
    #[cfg(not(target_family = "wasm"))]
    let all = if_addrs::get_if_addrs()
        .or_warn("the network interfaces were not listed")
        .unwrap_or_default()
        .into_iter()
        .map(|interface| interface.ip());
    #[cfg(target_family = "wasm")]
    let all = std::iter::empty::<IpAddr>();
    all.filter(|ip| !matches!(ip, IpAddr::V6(ip) if ip.is_unicast_link_local())).collect()
}

fn bind(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = UdpSocket::bind(address)?;
    socket.set_nonblocking(true)?;
    Ok(socket)
}

/// Whether an IPv6 socket takes the IPv4 port too differs from system to system, unless it is told.
#[cfg(not(target_family = "wasm"))]
fn bind_ipv6_only(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = socket2::Socket::new(socket2::Domain::IPV6, socket2::Type::DGRAM, None)?;
    socket.set_only_v6(true)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    Ok(socket.into())
}

#[cfg(target_family = "wasm")]
use bind as bind_ipv6_only;

/// An address or a machine's name, with a port or with the usual one.
fn resolve(typed: &str) -> Result<SocketAddr, String> {
    let typed = typed.trim();
    let typed = typed.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(typed);
    let has_port = typed.contains(':') && typed.parse::<IpAddr>().is_err();
    let found =
        if has_port { typed.to_socket_addrs() } else { (typed, USUAL_PORT).to_socket_addrs() };
    let first = found
        .or_warn(format_args!("{typed} was not found"))
        .and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
    first.ok_or_else(|| {
        format!(
            "“{typed}” is no address that can be found; one looks like 192.168.1.20:{USUAL_PORT}."
        )
    })
}

/// A host's sockets. A port alone is opened on all of the machine's addresses, IPv4 and IPv6.
pub fn listen(typed: &str) -> Result<Sockets, String> {
    /// The port that the system picks for IPv4 may be taken for IPv6.
    const TRIES_FOR_ANY_PORT: usize = 8;
    let typed = typed.trim();
    let (ips, port, name) = match typed.parse() {
        Ok(port) => {
            let any = vec![Ipv4Addr::UNSPECIFIED.into(), Ipv6Addr::UNSPECIFIED.into()];
            (any, port, format!("Port {port}"))
        }
        Err(_) if typed.chars().all(|letter| letter.is_ascii_digit()) => {
            return Err(format!("A port is a number up to 65535, such as {USUAL_PORT}."));
        }
        Err(_) => resolve(typed).map(|at| (vec![at.ip()], at.port(), at.to_string()))?,
    };
    let tries = if port == 0 { TRIES_FOR_ANY_PORT } else { 1 };
    let open = || Sockets::open(&ips, port);
    let opened = (1..tries).fold(open(), |opened, _| opened.or_else(|_| open()));
    opened.map_err(|error| format!("{name} cannot be opened: {error}."))
}

/// A guest's socket, and the host's address.
pub fn reach(typed: &str) -> Result<(UdpSocket, SocketAddr), String> {
    let mut host = resolve(typed)?;
    let (any, loopback): (IpAddr, IpAddr) = match host {
        SocketAddr::V4(_) => (Ipv4Addr::UNSPECIFIED.into(), Ipv4Addr::LOCALHOST.into()),
        SocketAddr::V6(_) => (Ipv6Addr::UNSPECIFIED.into(), Ipv6Addr::LOCALHOST.into()),
    };
    if host.ip() == any {
        host.set_ip(loopback);
    }
    let socket = bind(SocketAddr::new(if host.ip().is_loopback() { loopback } else { any }, 0));
    Ok((socket.map_err(|error| format!("The network cannot be used: {error}."))?, host))
}
