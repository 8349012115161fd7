//! The sound device: opening it, noticing that it has gone, and opening it again when it is back.

use super::buses::{self, MixBuses};
use kira::{AudioManagerSettings, DefaultBackend};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;
use web_time::Instant;

const CHECKED_EVERY: Duration = Duration::from_secs(2);

pub fn open() -> Option<MixBuses> {
    buses::manager::<DefaultBackend>(AudioManagerSettings::default()).and_then(MixBuses::new)
}

/// kira follows a change of device, but not one that is missing for a while, or at the start.
pub struct DeviceWatch {
    checked: Instant,
    opening: Option<Receiver<MixBuses>>,
}

impl DeviceWatch {
    /// None in a browser, which looks after its devices itself.
    pub fn new() -> Option<Self> {
        (!crate::IN_A_BROWSER).then(|| Self { checked: Instant::now(), opening: None })
    }

    /// New buses, once a device has opened in place of one that has stopped asking for sound.
    pub fn replacement(&mut self, buses: Option<&MixBuses>) -> Option<MixBuses> {
        if let Some(opening) = &self.opening {
            let opened = opening.try_recv();
            self.opening.take_if(|_| !matches!(opened, Err(TryRecvError::Empty)));
            self.checked = Instant::now();
            return opened.ok();
        }
        if self.checked.elapsed() >= CHECKED_EVERY {
            self.checked = Instant::now();
            if !buses.is_some_and(MixBuses::has_played_since_asked) {
                let (opened, opening) = mpsc::channel();
                // Opening a device can take as long as several frames.
                std::thread::spawn(move || {
                    // ALSA would print the same complaint at each try.
                    #[cfg(target_os = "linux")]
                    let _unheard = alsa::Output::local_error_handler();
                    open().map(|buses| opened.send(buses).is_ok())
                });
                self.opening = Some(opening);
            }
        }
        None
    }
}
