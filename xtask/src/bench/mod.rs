//! Writes the inputs of the benchmark to a folder.

mod inputs;

use std::path::Path;

use crate::Result;

pub fn run(arguments: &[String]) -> Result {
    let [folder] = arguments else { return Err("give the folder to write to".into()) };
    for template in inputs::TEMPLATES {
        for (size, n) in [("small", template.small), ("tenth", template.large / 10), ("large", template.large)] {
            let folder = Path::new(folder).join(size).join(template.name);
            let (sources, lines) = template.write(n, &folder)?;
            println!("{}: {}, {lines} lines", folder.display(), sources.join(" "));
        }
    }
    Ok(())
}
