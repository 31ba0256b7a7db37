//! How a script starts a level, as an entry: `start: red-keys=2 tools=flippers,hook seconds=30`.

use chipwright_level::{Color, Setting, Tool};

use super::entries::{Source, clip};
use crate::Fault;

fn word_for(tool: Option<Tool>) -> String {
    tool.map_or("none", Tool::name).replace(' ', "-")
}

pub(super) fn read(source: Source, value: &str) -> Result<Setting, Fault> {
    let mut setting = Setting::default();
    for word in value.split_whitespace() {
        let (key, value) = word.split_once('=').unwrap_or((word, &word[word.len()..]));
        let key = key.to_ascii_lowercase();
        let color = Color::ALL
            .into_iter()
            .find(|color| key.strip_suffix("-keys") == Some(color.name()));
        match (key.as_str(), color) {
            (_, Some(color)) => setting.keys[color as usize] = source.number(value, 0..=255)?,
            ("tools", _) if value.split(',').count() <= 4 => {
                let tools = Tool::ALL.map(Some).into_iter().chain([None]);
                let words: Vec<_> = tools.map(|tool| (word_for(tool), tool)).collect();
                let choices: Vec<_> = words
                    .iter()
                    .map(|(word, tool)| (word.as_str(), *tool))
                    .collect();
                for (slot, word) in setting.tools.iter_mut().zip(value.split(',')) {
                    *slot = source.choice(word, &choices)?;
                }
            }
            ("tools", _) => return Err(source.fault(value, "a player holds at most four tools")),
            ("seconds", _) => setting.seconds = Some(source.number(value, 0..=u16::MAX)?),
            ("player", _) => setting.player = Some(source.number(value, 1..=u16::MAX)?),
            ("no-bonus", _) => setting.no_bonus = true,
            ("unknown", _) => setting.unmodelled = true,
            _ => {
                let known = "red-keys, blue-keys, yellow-keys, green-keys, tools, seconds, player, no-bonus, unknown";
                return Err(source.fault(word, format!("`{}` is not one of: {known}", clip(&key))));
            }
        }
    }
    Ok(setting)
}

pub(super) fn words(setting: Setting) -> Vec<String> {
    let held = Color::ALL
        .into_iter()
        .zip(setting.keys)
        .filter(|&(_, count)| count > 0);
    let mut words: Vec<_> = held
        .map(|(color, count)| format!("{}-keys={count}", color.name()))
        .collect();
    if let Some(last) = setting.tools.iter().rposition(Option::is_some) {
        words.push(format!(
            "tools={}",
            setting.tools.map(word_for)[..=last].join(",")
        ));
    }
    words.extend(setting.seconds.map(|seconds| format!("seconds={seconds}")));
    words.extend(setting.player.map(|player| format!("player={player}")));
    words.extend(setting.no_bonus.then(|| "no-bonus".into()));
    words.extend(setting.unmodelled.then(|| "unknown".into()));
    words
}
