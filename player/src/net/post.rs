//! Sockets and addresses, and notes going in and out of them.

use super::wire::{self, Contents, Letter, Note};
use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};

pub const USUAL_PORT: u16 = 7373;
/// A flood must not keep a frame from ending.
const MOST_A_POLL: usize = 2048;
/// So many of ggrs's messages fit in a packet that crosses any network whole.
const LETTERS_A_PACKET: usize = 8;

/// Carries packets, or loses them.
pub trait Link {
    fn send(&mut self, to: SocketAddr, packet: &[u8]);

    /// The next that has come, without waiting.
    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)>;
}

impl Link for UdpSocket {
    fn send(&mut self, to: SocketAddr, packet: &[u8]) {
        _ = self.send_to(packet, to);
    }

    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        let mut packet = [0; 4096];
        // Windows reports here, as errors, packets that were too long or that nobody took.
        let results = std::iter::repeat_with(|| self.recv_from(&mut packet)).take(MOST_A_POLL);
        let (length, from) = results
            .take_while(|own| !own.as_ref().is_err_and(|own| own.kind() == ErrorKind::WouldBlock))
            .find_map(Result::ok)?;
        Some((from, packet[..length].to_vec()))
    }
}

fn bind(address: SocketAddr) -> std::io::Result<UdpSocket> {
    let socket = UdpSocket::bind(address)?;
    socket.set_nonblocking(true)?;
    Ok(socket)
}

/// An address or a machine's name, with a port or with the usual one.
fn resolve(typed: &str) -> Result<SocketAddr, String> {
    let typed = typed.trim();
    let has_port = typed.contains(':') && typed.parse::<IpAddr>().is_err();
    let found =
        if has_port { typed.to_socket_addrs() } else { (typed, USUAL_PORT).to_socket_addrs() };
    let first = found.ok().and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
    first.ok_or_else(|| {
        format!(
            "“{typed}” is no address that can be found; one looks like 192.168.1.20:{USUAL_PORT}."
        )
    })
}

/// A host's socket. A port alone is opened on all of the machine's IPv4 addresses.
pub fn listen(typed: &str) -> Result<(UdpSocket, SocketAddr), String> {
    let address = match typed.trim().parse() {
        Ok(port) => SocketAddr::new(Ipv4Addr::UNSPECIFIED.into(), port),
        Err(_) if typed.trim().chars().all(|letter| letter.is_ascii_digit()) => {
            return Err(format!("A port is a number up to 65535, such as {USUAL_PORT}."));
        }
        Err(_) => resolve(typed)?,
    };
    let opened = bind(address).and_then(|socket| Ok((socket.local_addr()?, socket)));
    let (address, socket) =
        opened.map_err(|error| format!("{address} cannot be opened: {error}."))?;
    Ok((socket, address))
}

/// A guest's socket, and the host's address.
pub fn reach(typed: &str) -> Result<(UdpSocket, SocketAddr), String> {
    let mut host = resolve(typed)?;
    let (any, own): (IpAddr, IpAddr) = match host {
        SocketAddr::V4(_) => (Ipv4Addr::UNSPECIFIED.into(), Ipv4Addr::LOCALHOST.into()),
        SocketAddr::V6(_) => (Ipv6Addr::UNSPECIFIED.into(), Ipv6Addr::LOCALHOST.into()),
    };
    if host.ip() == any {
        host.set_ip(own);
    }
    let socket = bind(SocketAddr::new(if host.ip().is_loopback() { own } else { any }, 0));
    Ok((socket.map_err(|error| format!("The network cannot be used: {error}."))?, host))
}

/// What to tell others to join, for a socket that listens here.
pub fn addresses_of(listening: SocketAddr) -> Vec<SocketAddr> {
    if !listening.ip().is_unspecified() {
        return vec![listening];
    }
    #[cfg(not(target_family = "wasm"))]
    let own = if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|own| own.ip());
    #[cfg(target_family = "wasm")]
    let own = std::iter::empty::<IpAddr>();
    let mut own: Vec<_> = own.filter(|ip| ip.is_ipv4() == listening.is_ipv4()).collect();
    if !own.iter().all(IpAddr::is_loopback) {
        own.retain(|ip| !ip.is_loopback());
    }
    own.into_iter().map(|ip| SocketAddr::new(ip, listening.port())).collect()
}

/// The other end of one guest's talk with the host. Only those two know its token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Peer {
    pub address: SocketAddr,
    pub token: u64,
}

/// Packets and bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Traffic {
    pub sent: (usize, usize),
    pub received: (usize, usize),
}

pub struct Post {
    link: Box<dyn Link>,
    pub traffic: Traffic,
    /// The second that is being counted.
    counting: (u64, Traffic),
}

impl Post {
    pub fn new(link: Box<dyn Link>) -> Self {
        Self { link, traffic: Traffic::default(), counting: Default::default() }
    }

    pub fn send(&mut self, to: Peer, note: &Note) {
        let (packet, (packets, bytes)) = (wire::seal(to.token, note), &mut self.counting.1.sent);
        (*packets, *bytes) = (*packets + 1, *bytes + packet.len());
        self.link.send(to.address, &packet);
    }

    pub fn send_letters(&mut self, to: Peer, leg: u32, letters: &[Letter], batches: bool) {
        for batch in letters.chunks(if batches { LETTERS_A_PACKET } else { 1 }) {
            self.send(to, &Note::Letters { leg, letters: batch.to_vec() });
        }
    }

    pub fn receive(&mut self, clock: f64) -> Vec<(Peer, Contents)> {
        let second = clock as u64 / 60;
        if second != self.counting.0 {
            self.traffic = std::mem::replace(&mut self.counting, (second, Traffic::default())).1;
        }
        let (packets, bytes) = &mut self.counting.1.received;
        let opened = |(address, packet): (SocketAddr, Vec<u8>)| {
            (*packets, *bytes) = (*packets + 1, *bytes + packet.len());
            wire::open(&packet).map(|(token, contents)| (Peer { address, token }, contents))
        };
        std::iter::from_fn(|| self.link.receive()).take(MOST_A_POLL).filter_map(opened).collect()
    }
}
