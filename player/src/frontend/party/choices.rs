//! The party's screens, and what their rows do.

#[derive(Clone, Debug, PartialEq)]
pub enum Page {
    Menu,
    Host,
    Join,
    Lobby,
    Results,
    Fault(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    Menu,
    Couch,
    HostForm,
    JoinForm,
    Fill(FormField),
    Host,
    Join,
    Level,
    Bots,
    Colour,
    Ready,
    Start,
    Lobby,
    Leave,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FormField {
    Name,
    Port,
    Address,
    Code,
}
