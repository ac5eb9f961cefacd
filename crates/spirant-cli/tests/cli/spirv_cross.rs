//! The `spirv-cross` personality: what is common to its languages.

use serde_json::{Value, json};

use crate::Folder;
use crate::translate::TINT;

fn with_module(source: &str) -> Folder {
    let folder = Folder::with(&[("a.frag", source)]);
    folder.run("a.frag -o a.spv", "").success();
    folder
}

fn printed(folder: &Folder, flags: &str) -> String {
    let output = folder.run(&format!("spirv-cross a.spv {flags}"), "").success().get_output().stdout.clone();
    String::from_utf8(output).unwrap()
}

#[test]
fn the_reflection_has_the_keys_of_the_original() {
    let report: Value = serde_json::from_str(&printed(&with_module(TINT), "--reflect")).unwrap();
    assert_eq!(report["entryPoints"], json!([{ "name": "main", "mode": "frag" }]));
    assert_eq!(report["textures"], json!([{ "type": "sampler2D", "name": "image", "set": 0, "binding": 1 }]));
    let block = &report["ubos"][0];
    assert_eq!((&block["name"], &block["block_size"]), (&json!("Light"), &json!(16)));
    let members = &report["types"][block["type"].as_str().unwrap()]["members"];
    assert_eq!(members, &json!([{ "name": "tint", "type": "vec4", "offset": 0 }]));
}

#[test]
fn entry_points_and_variables_are_renamed() {
    let folder = with_module(TINT);
    let flags = "--rename-entry-point main shade frag --entry shade --rename-interface-variable in 0 spot";
    for language in ["--msl", "--reflect json"] {
        let text = printed(&folder, &format!("{flags} {language}"));
        assert!(text.contains("shade") && text.contains("spot"), "{text}");
    }
}

#[test]
fn unused_variables_are_removed_and_others_start_at_zero() {
    let folder = with_module(&TINT.replace("color = light.tint *", "vec4 sum; sum.x = 1; color = sum *"));
    assert!(printed(&folder, "-V").contains("Light"));
    let text = printed(&folder, "-V --remove-unused-variables --force-zero-initialized-variables");
    assert!(!text.contains("Light") && text.contains("vec4 sum = vec4(0.0)"), "{text}");
}

#[test]
fn a_flag_that_is_not_honoured_is_refused_by_name() {
    let folder = with_module(TINT);
    for flags in ["--force-temporary", "--dump-resources", "--flatten-ubo --msl"] {
        let errors = folder.errors(&format!("spirv-cross a.spv {flags} --output out"), 1);
        assert!(errors.contains(flags.split(' ').next().unwrap()), "{errors}");
    }
    assert!(!folder.path("out").exists());
}
