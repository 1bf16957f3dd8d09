//! Which devices a program sees: `HIP_VISIBLE_DEVICES` filters, then `HIPSPV_DEVICE` picks from what is left.

use crate::NoDevice;

/// Indices into `labels`, in the order in which the program sees them.
pub fn choose(labels: &[String], visible: Option<&str>, device: Option<&str>) -> Result<Vec<usize>, NoDevice> {
    let narrow = |from: Vec<usize>, variable, value: Option<&str>, pick: fn(&str, &[&str]) -> Vec<usize>| {
        let Some(value) = value else { return Ok(from) };
        let labels: Vec<_> = from.iter().map(|&index| labels[index].as_str()).collect();
        let picked = pick(value, &labels);
        if picked.is_empty() {
            let choices: Vec<_> = labels.iter().enumerate().map(|(index, label)| format!("{index}: {label}")).collect();
            return Err(NoDevice::NoneChosen { variable, value: value.to_owned(), choices: choices.join("; ") });
        }
        Ok(picked.into_iter().map(|index| from[index]).collect())
    };
    let visible = narrow((0..labels.len()).collect(), "HIP_VISIBLE_DEVICES", visible, by_hip_list)?;
    narrow(visible, "HIPSPV_DEVICE", device, by_indices_or_name)
}

fn index(text: &str, labels: &[&str]) -> Option<usize> {
    text.trim().parse().ok().filter(|&index| index < labels.len())
}

/// HIP's rule: the list ends at its first bad entry, and a repeat counts once.
fn by_hip_list(list: &str, labels: &[&str]) -> Vec<usize> {
    let mut picked = Vec::new();
    for index in list.split(',').map_while(|entry| index(entry, labels)) {
        if !picked.contains(&index) {
            picked.push(index);
        }
    }
    picked
}

fn by_indices_or_name(value: &str, labels: &[&str]) -> Vec<usize> {
    // Longer numbers are parts of names, such as 4090.
    let is_index = |entry: &str| entry.trim().parse::<u8>().is_ok_and(|index| index < 100);
    if value.split(',').all(is_index) {
        return value.split(',').map(|entry| index(entry, labels)).collect::<Option<_>>().unwrap_or_default();
    }
    let part = value.to_lowercase();
    (0..labels.len()).filter(|&index| labels[index].to_lowercase().contains(&part)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(visible: Option<&str>, device: Option<&str>) -> Result<Vec<usize>, NoDevice> {
        choose(&["RTX 4090 (NVIDIA)", "Arc (Intel)", "Xeon (Intel)"].map(String::from), visible, device)
    }

    #[test]
    fn the_visible_list_orders_and_ends_at_a_bad_entry() {
        assert_eq!(chosen(None, None), Ok(vec![0, 1, 2]));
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
        let message = chosen(Some("1"), Some("2")).unwrap_err().to_string();
        assert!(message.ends_with("HIPSPV_DEVICE=2: the devices are 0: Arc (Intel)"), "{message}");
    }
}
