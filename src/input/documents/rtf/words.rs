//! What RTF's control words stand for.

/// Whether a group that starts with this word is no part of the body. `is_starred` says that `\*`
/// came first, which tells a reader to skip the group unless it knows the word.
pub fn is_outside_body(word: &[u8], is_starred: bool) -> bool {
    match word {
        // Text boxes, equations, field codes and the ends of nested rows.
        b"shpinst" | b"shptxt" | b"do" | b"dptxbxtext" | b"moMath" | b"moMathPara" | b"fldinst"
        | b"nesttableprops" | b"cs" => false,
        // Tables of definitions.
        b"colortbl" | b"stylesheet" | b"info" | b"filetbl" | b"revtbl" | b"listtable"
        | b"listoverridetable" => true,
        // The margins, and entries for an index.
        b"header" | b"headerl" | b"headerr" | b"headerf" | b"footer" | b"footerl" | b"footerr"
        | b"footerf" | b"footnote" | b"annotation" | b"xe" | b"tc" => true,
        // Pictures.
        b"pict" | b"NeXTGraphic" => true,
        // Copies for older readers, a list's bullets and numbers among them.
        b"shprslt" | b"nonshppict" | b"nonesttables" | b"mmathPict" | b"listtext" | b"pntext" => {
            true
        }
        // The properties of a part of an equation, such as `\moMathParaPr`.
        [b'm', .., b'P', b'r'] => true,
        _ => is_starred,
    }
}

/// The character that this word stands for, if it does.
pub fn character(word: &[u8]) -> Option<&'static str> {
    Some(match word {
        b"tab" => "\t",
        b"~" | b"emspace" | b"enspace" | b"qmspace" => " ",
        b"_" => "-",
        b"endash" => "–",
        b"emdash" => "—",
        b"bullet" => "•",
        b"lquote" => "‘",
        b"rquote" => "’",
        b"ldblquote" => "“",
        b"rdblquote" => "”",
        _ => return None,
    })
}
