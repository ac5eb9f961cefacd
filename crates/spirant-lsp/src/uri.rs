//! Between URIs and paths.

use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// All but what RFC 3986 leaves unreserved, and the separators of a path.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/').remove(b':');

/// A buffer that is no file, such as `untitled:1`, has its URI as its path.
pub fn to_path(uri: &Uri) -> PathBuf {
    let Some(rest) = uri.as_str().strip_prefix("file:") else { return uri.as_str().into() };
    let rest = percent_decode_str(rest).decode_utf8_lossy();
    let local = ["//localhost", "//"].iter().find_map(|host| rest.strip_prefix(host).filter(|it| it.starts_with('/')));
    let path = local.unwrap_or(&rest);
    let has_drive = cfg!(windows) && matches!(path.as_bytes(), [b'/', _, b':', ..]);
    path[usize::from(has_drive)..].replace('/', MAIN_SEPARATOR_STR).into()
}

pub fn of_path(path: &str) -> Option<Uri> {
    let path = std::path::absolute(Path::new(path)).ok()?.to_str()?.replace(MAIN_SEPARATOR_STR, "/");
    let opening = match path.as_bytes() {
        [b'/', b'/', ..] => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    format!("{opening}{}", utf8_percent_encode(&path, ESCAPED)).parse().ok()
}

#[cfg(unix)]
#[test]
fn a_path_comes_back_from_its_uri() {
    let uri = of_path("/a b/é#[1]%.frag").unwrap();
    assert_eq!(uri.as_str(), "file:///a%20b/%C3%A9%23%5B1%5D%25.frag");
    assert_eq!(to_path(&uri), Path::new("/a b/é#[1]%.frag"));
    assert_eq!(to_path(&"file://localhost/a".parse().unwrap()), Path::new("/a"));
}

#[cfg(windows)]
#[test]
fn drives_and_hosts_come_back_from_their_uris() {
    for (path, uri) in [(r"C:\a b\c", "file:///C:/a%20b/c"), (r"\\host\share\c", "file://host/share/c")] {
        assert_eq!(of_path(path).unwrap().as_str(), uri);
        assert_eq!(to_path(&uri.parse().unwrap()).as_os_str(), path);
    }
    assert_eq!(to_path(&"file:///c%3A/a".parse().unwrap()).as_os_str(), r"c:\a");
}
