//! Which devices a program sees: the GPUs if there are any, since a program for several would give a CPU an equal share
//! of its work. `HIP_VISIBLE_DEVICES` filters those. `HIPSPV_DEVICE` picks from what is left, and from the rest after
//! it.

use crate::{Kind, NoDevice};

pub struct Candidate {
    pub label: String,
    pub kind: Kind,
    /// Another candidate is the same GPU.
    pub is_duplicate: bool,
}

/// Indices of candidates.
#[derive(Debug, PartialEq, Eq)]
pub struct Choice {
    /// In the order in which the program sees them.
    pub visible: Vec<usize>,
    /// Each after the value of `HIPSPV_DEVICE` that would pick it.
    pub hidden: Vec<(usize, usize)>,
}

type Pick = fn(&str, &[&Candidate]) -> Vec<usize>;

pub fn choose(candidates: &[Candidate], visible: Option<&str>, device: Option<&str>) -> Result<Choice, NoDevice> {
    let narrow = |from: &[usize], variable, value: &str, pick: Pick| {
        let offered: Vec<_> = from.iter().map(|&index| &candidates[index]).collect();
        let picked = pick(value, &offered);
        if picked.is_empty() {
            let choices: Vec<_> =
                offered.iter().enumerate().map(|(index, it)| format!("{index}: {}", it.label)).collect();
            return Err(NoDevice::NoneChosen { variable, value: value.to_owned(), choices: choices.join("; ") });
        }
        Ok(picked.into_iter().map(|index| from[index]).collect::<Vec<_>>())
    };
    let has_gpu = candidates.iter().any(|it| it.kind.is_gpu());
    let is_listed = |it: &Candidate| it.kind.is_gpu() == has_gpu && !it.is_duplicate;
    let (mut listed, rest): (Vec<_>, Vec<_>) = (0..candidates.len()).partition(|&index| is_listed(&candidates[index]));
    if let Some(list) = visible {
        listed = narrow(&listed, "HIP_VISIBLE_DEVICES", list, by_hip_list)?;
    }
    let offered = [listed.as_slice(), &rest].concat();
    let visible = device.map_or(Ok(listed), |value| narrow(&offered, "HIPSPV_DEVICE", value, by_indices_or_name))?;
    let hidden = offered.into_iter().enumerate().filter(|(_, index)| !visible.contains(index)).collect();
    Ok(Choice { visible, hidden })
}

fn index(text: &str, offered: &[&Candidate]) -> Option<usize> {
    text.trim().parse().ok().filter(|&index| index < offered.len())
}

/// HIP's rule: the list ends at its first bad entry, and a repeat counts once.
fn by_hip_list(list: &str, offered: &[&Candidate]) -> Vec<usize> {
    let mut picked = Vec::new();
    for index in list.split(',').map_while(|entry| index(entry, offered)) {
        if !picked.contains(&index) {
            picked.push(index);
        }
    }
    picked
}

fn by_indices_or_name(value: &str, offered: &[&Candidate]) -> Vec<usize> {
    // Longer numbers are parts of names, such as 4090.
    let is_index = |entry: &str| entry.trim().parse::<u8>().is_ok_and(|index| index < 100);
    if value.split(',').all(is_index) {
        return value.split(',').map(|entry| index(entry, offered)).collect::<Option<_>>().unwrap_or_default();
    }
    let part = value.to_lowercase();
    let matches = |it: &Candidate| it.label.to_lowercase().contains(&part) || part == "cpu" && it.kind == Kind::Cpu;
    // A vendor's name stands for its GPUs, where it fits a CPU too.
    let names_gpu = offered.iter().any(|it| matches(it) && it.kind.is_gpu());
    (0..offered.len()).filter(|&index| matches(offered[index]) && offered[index].kind.is_gpu() == names_gpu).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const MACHINE: [(&str, Kind); 5] = [
        ("RTX 4090 (NVIDIA)", Kind::DiscreteGpu),
        ("Arc (Intel)", Kind::DiscreteGpu),
        ("Iris (Intel)", Kind::IntegratedGpu),
        ("Xeon (Intel)", Kind::Cpu),
        ("pthread (PoCL)", Kind::Cpu),
    ];

    fn choice(machine: &[(&str, Kind)], visible: Option<&str>, device: Option<&str>) -> Result<Choice, NoDevice> {
        let candidate =
            |&(label, kind): &(&str, _)| Candidate { label: label.into(), kind, is_duplicate: label.contains("again") };
        choose(&Vec::from_iter(machine.iter().map(candidate)), visible, device)
    }

    fn chosen(visible: Option<&str>, device: Option<&str>) -> Result<Vec<usize>, NoDevice> {
        choice(&MACHINE, visible, device).map(|choice| choice.visible)
    }

    #[test]
    fn cpus_are_listed_only_without_a_gpu() {
        assert_eq!(choice(&MACHINE, None, None), Ok(Choice { visible: vec![0, 1, 2], hidden: vec![(3, 3), (4, 4)] }));
        assert_eq!(choice(&MACHINE[3..], None, None), Ok(Choice { visible: vec![0, 1], hidden: vec![] }));
        assert_eq!(choice(&MACHINE[3..], Some("1"), None), Ok(Choice { visible: vec![1], hidden: vec![] }));
        assert_eq!(chosen(Some("0,3"), None), Ok(vec![0]));
    }

    #[test]
    fn a_gpu_with_two_drivers_is_listed_once() {
        let machine = [("Arc again (rusticl)", Kind::DiscreteGpu), MACHINE[1]];
        assert_eq!(choice(&machine, None, None), Ok(Choice { visible: vec![1], hidden: vec![(1, 0)] }));
        assert_eq!(choice(&machine, None, Some("rusticl")).unwrap().visible, [0]);
    }

    #[test]
    fn a_hidden_cpu_can_be_named() {
        assert_eq!(chosen(None, Some("cpu")), Ok(vec![3, 4]));
        assert_eq!(chosen(Some("0"), Some("pocl")), Ok(vec![4]));
        assert_eq!(chosen(None, Some("0,3")), Ok(vec![0, 3]));
        for (pick, index) in choice(&MACHINE, Some("1"), None).unwrap().hidden {
            assert_eq!(chosen(Some("1"), Some(&pick.to_string())), Ok(vec![index]));
        }
    }

    #[test]
    fn the_visible_list_orders_and_ends_at_a_bad_entry() {
        assert_eq!(chosen(Some("2, 0,2,7,1"), None), Ok(vec![2, 0]));
        assert!(chosen(Some(""), None).is_err());
        assert!(chosen(Some("-1"), None).is_err());
    }

    #[test]
    fn a_device_is_picked_by_index_or_name_among_the_visible() {
        assert_eq!(chosen(None, Some("intel")), Ok(vec![1, 2]));
        assert_eq!(chosen(None, Some("4090")), Ok(vec![0]));
        assert_eq!(chosen(Some("2,1"), Some("1")), Ok(vec![1]));
        assert_eq!(chosen(None, Some("0,0")), Ok(vec![0, 0]));
    }

    #[test]
    fn a_choice_that_matches_nothing_lists_the_devices() {
        let message = chosen(Some("1"), Some("3")).unwrap_err().to_string();
        let devices = "0: Arc (Intel); 1: Xeon (Intel); 2: pthread (PoCL)";
        assert!(message.ends_with(&format!("HIPSPV_DEVICE=3: the devices are {devices}")), "{message}");
    }
}
