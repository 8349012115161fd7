//! Limits how fast each source may try codes, so that one who guesses keeps nobody else out.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};

/// The ticks between tries from one socket, and from all the sockets of one address. The first is
/// the longer, so that a guesser leaves room for a friend behind the same router.
const SOCKET_WAITS: f64 = super::SECOND;
const ADDRESS_WAITS: f64 = 7.5;
/// A source that has been quiet may try this many at once.
const SOCKET_BURST: f64 = 2.0;
const ADDRESS_BURST: f64 = 8.0;

/// An address, with a port if it stands for one socket.
type Sender = (IpAddr, Option<u16>);

#[derive(Default)]
pub struct Throttle {
    /// When each source will have waited for all of its tries so far.
    paid_at: BTreeMap<Sender, f64>,
}

/// One IPv6 subscriber has a whole /64 of addresses to choose from.
fn subscriber(ip: IpAddr) -> IpAddr {
    match ip.to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ipv4 => ipv4,
    }
}

impl Throttle {
    /// Counts a try, if it may be made. The address must have been proved: or else anyone could
    /// use up another's tries.
    pub fn allows(&mut self, from: SocketAddr, clock: f64) -> bool {
        let limits = [
            ((from.ip(), Some(from.port())), SOCKET_WAITS, SOCKET_BURST),
            ((subscriber(from.ip()), None), ADDRESS_WAITS, ADDRESS_BURST),
        ];
        let debts = limits.map(|(source, waits, burst)| {
            let paid_at = self.paid_at.get(&source).map_or(clock, |at| at.max(clock)) + waits;
            (paid_at - clock <= waits * burst).then_some((source, paid_at))
        });
        let [Some(socket), Some(address)] = debts else { return false };
        self.paid_at.extend([socket, address]);
        true
    }

    pub fn forget_idle(&mut self, clock: f64) {
        self.paid_at.retain(|_, paid_at| *paid_at > clock);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_subscriber_gains_nothing_by_changing_ports_or_ipv6_addresses() {
        let allowed = |address: fn(u16) -> String| {
            let mut throttle = Throttle::default();
            (1..=100).filter(|n| throttle.allows(address(*n).parse().unwrap(), 0.0)).count()
        };
        assert_eq!(allowed(|_| "192.0.2.1:5".into()), 2);
        assert_eq!(allowed(|n| format!("192.0.2.1:{n}")), 8);
        assert_eq!(allowed(|n| format!("[2001:db8::{n}]:5")), 8);
        assert_eq!(allowed(|n| format!("[2001:db8:{n}::1]:5")), 100);
        assert_eq!(allowed(|n| format!("[::ffff:192.0.2.{n}]:5")), 100);
    }
}
