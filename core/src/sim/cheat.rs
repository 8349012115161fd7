//! The platformer's cheat codes, and picking them out of what is typed.

macro_rules! cheats {
    ($($cheat:ident: $code:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Cheat { $($cheat),* }

        impl Cheat {
            pub const ALL: [Self; 25] = [$(Self::$cheat),*];

            pub fn code(self) -> &'static str {
                match self { $(Self::$cheat => $code),* }
            }
        }
    };
}

cheats! {
    ListLevels: "xmission",
    OpenGates: "opendoors",
    CleanAll: "cleanall",
    Invincible: "megablupi",
    LayEgg: "layegg",
    KillEgg: "killegg",
    Skateboard: "funskate",
    Helicopter: "givecopter",
    Jeep: "jeepdrive",
    AllTreasure: "alltreasure",
    EndGoal: "endgoal",
    ShowSecrets: "showsecret",
    Shield: "roundshield",
    Lollipop: "quicklollipop",
    TenBombs: "tenbombs",
    Glue: "birdlime",
    Tank: "drivetank",
    PowerCharge: "powercharge",
    CloudDrink: "hidedrink",
    NetBatching: "netpacked",
    NetOverlay: "znetdebug",
    NetPrediction: "ynosmooth",
    Hovercraft: "iovercraft",
    Dynamite: "udynamite",
    Keys: "wellkeys",
}

impl Cheat {
    pub fn of_code(code: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|cheat| cheat.code().eq_ignore_ascii_case(code))
    }

    pub fn is_for_the_network(self) -> bool {
        matches!(self, Self::NetBatching | Self::NetOverlay | Self::NetPrediction)
    }

    /// Whether it changes a level in play, and so is an input.
    pub fn is_input(self) -> bool {
        self != Self::ListLevels && !self.is_for_the_network()
    }

    pub fn works_on_the_title(self) -> bool {
        use Cheat::*;
        !self.is_input() || matches!(self, OpenGates | Invincible | ShowSecrets | LayEgg | KillEgg)
    }
}

/// How much of a code the latest letters are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelt {
    Nothing,
    /// It carries on a code, so it is not meant as a control.
    Part,
    Whole(Cheat),
}

/// The latest letters, for as long as they may become a code.
#[derive(Clone, Debug, Default)]
pub struct Speller(String);

impl Speller {
    pub fn typed(&mut self, letter: char) -> Spelt {
        self.0.push(letter.to_ascii_lowercase());
        while !Cheat::ALL.iter().any(|cheat| cheat.code().starts_with(&self.0)) {
            self.0.remove(0);
        }
        match Cheat::of_code(&self.0) {
            Some(cheat) => {
                self.0.clear();
                Spelt::Whole(cheat)
            }
            None if self.0.len() > 1 => Spelt::Part,
            None => Spelt::Nothing,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_is_found_after_any_beginning_of_any_other() {
        for (cheat, other) in Cheat::ALL.into_iter().flat_map(|a| Cheat::ALL.map(|b| (a, b))) {
            let mut speller = Speller::default();
            let text = format!("dd{}é {}", &other.code()[..4], cheat.code().to_uppercase());
            let last = text.chars().map(|letter| speller.typed(letter)).last();
            assert_eq!(last, Some(Spelt::Whole(cheat)), "{text}");
        }
    }

    #[test]
    fn playing_on_the_letter_keys_spells_nothing() {
        let mut speller = Speller::default();
        for (a, b) in "wasdxc".chars().flat_map(|a| "wasdxc".chars().map(move |b| (a, b))) {
            assert_eq!([speller.typed(a), speller.typed(b)], [Spelt::Nothing; 2]);
        }
    }
}
