//! HLSL. Beside those of [`Options::set`], the settings are `spirv-cross` for that tool's defaults, and
//! `root:START:END:REGISTER` for root constants.

use spirant::spirv::TranslateOptions;
use spirant::spirv::translation::Place;
use spirant::spirv::translation::hlsl::{Options, RootConstants};

fn set(word: &str, options: &mut TranslateOptions) -> bool {
    if word == "spirv-cross" {
        options.hlsl = Options::spirv_cross();
    } else if let Some(numbers) = word.strip_prefix("root:") {
        let numbers: Vec<u32> = numbers.split(':').map(|number| number.parse().unwrap()).collect();
        let place = Place { group: 0, binding: numbers[2] };
        options.hlsl.root_constants.push(RootConstants::new(numbers[0]..numbers[1], place));
    } else {
        return options.hlsl.set(word);
    }
    true
}

#[test]
fn cases() {
    crate::cases::check("hlsl", set);
}
