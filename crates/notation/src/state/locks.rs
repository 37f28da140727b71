//! What an embed's readers cannot change.

use crate::flat::{FlatKey, Kind, Opt, Owner};
use skirmish_combat::spec::{Key, SettingKey};

#[derive(Clone, Debug, PartialEq)]
pub enum Lock {
    All,
    /// Locks all of one fighter's keys. The first of a kind stands for all of that kind.
    Owner(Owner),
    Key(FlatKey),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Locks(pub Vec<Lock>);

impl Locks {
    pub fn any(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn covers(&self, owner: Owner) -> bool {
        self.0.iter().any(|lock| match lock {
            Lock::All => true,
            Lock::Owner(locked) => {
                *locked == owner || locked.number == 1 && locked.kind.single_fighter() == owner.kind.single_fighter()
            }
            Lock::Key(_) => false,
        })
    }

    /// Whether any of this owner's keys is locked.
    pub fn touches(&self, owner: Owner) -> bool {
        self.covers(owner) || self.0.iter().any(|lock| matches!(lock, Lock::Key(key) if key.owner() == Some(owner)))
    }

    pub fn has(&self, key: &FlatKey) -> bool {
        let names = |key: &FlatKey| self.0.iter().any(|lock| matches!(lock, Lock::Key(locked) if locked == key));
        names(key)
            || match key {
                // These only change how the answer is looked at.
                FlatKey::Option(option) if option.is_display() => false,
                // Another view has other keys, so going there would leave any lock behind.
                FlatKey::Option(Opt::View) => self.any(),
                FlatKey::Setting(SettingKey::Time | SettingKey::Light) | FlatKey::Option(Opt::WholeDay) => {
                    self.0.contains(&Lock::All)
                        || [SettingKey::Time, SettingKey::Light].iter().any(|&key| names(&FlatKey::Setting(key)))
                }
                FlatKey::Fighter(owner, key) => {
                    // A plain weapon key locks that key of each weapon, and a single fighter's key also locks it for
                    // its side's list.
                    let keys = [Some(key.clone()), key.in_slot(None)];
                    let owners = [*owner, Owner { kind: owner.kind.single_fighter(), ..*owner }];
                    let is_named = |key: &Key| owners.iter().any(|&owner| names(&FlatKey::Fighter(owner, key.clone())));
                    self.covers(*owner) || keys.iter().flatten().any(is_named)
                }
                _ => key.owner().map_or(self.0.contains(&Lock::All), |owner| self.covers(owner)),
            }
    }

    /// Whether the one at this index can leave its place, without a lock passing to another.
    pub fn lets_move(&self, kind: Kind, index: usize, count: usize) -> bool {
        !(index..count.max(index + 1)).any(|index| self.touches(Owner::at(kind, index)))
    }
}
