use crate::input::tests::{kind, limit, lines, text, unsupported};

const MOVES: [&str; 2] = ["A --> B", "A --> C"];

fn rtf(body: &str) -> String {
    let fonts = r"{\f0 Arial;}{\f1\fnil\fcharset2{\*\panose 05}Wingdings;}\f2\fcharset134 SimSun;";
    format!(r"{{\rtf1\ansi\ansicpg1251\deff0{{\fonttbl{fonts}}}{body}}}")
}

#[test]
fn a_paragraph_is_a_line() {
    let document = rtf("A --> B\\par\r\nA -\r\n-> C\\\nB\\tab\\{C\\}\\line+1\\uc0\\u8232 2");
    assert_eq!(text(&document), "A --> B\nA --> C\nB\t{C}\n+1\n2\n");
    assert_eq!(kind(&document), Some("an RTF document"));
}

#[test]
fn wordpad_ends_a_file_with_a_nul() {
    assert_eq!(lines(rtf(r"A --> B\par A --> C\par") + "\r\n\0"), MOVES);
}

#[test]
fn only_the_finished_body_is_read() {
    for unseen in [
        r"{\deleted\revauthdel1 C --> A\par}",
        r"\deleted C --> A\par\deleted0 ",
        r"{\mvf C --> A\par}",
        r"\v C --> A\par\plain ",
        r"{\strike C --> A}{\striked1 C --> B}",
        r"{\header C --> A\par}{\footerf{\shp{\*\shpinst{\shptxt C --> A}}}}",
        r"{\footnote\plain C --> A}{\*\annotation C --> A}{\info{\title C --> A}}",
        r"{\*\unknown C --> A}{\listtext 1.\tab}",
        r#"{\field{\*\fldinst HYPERLINK {\field{\*\fldinst A}{\fldrslt C --> A}}}{\fldrslt}}"#,
        "{\\pict\\bin5 }}\0\x01{}",
        r"{\deleted{\shp{\*\shpinst{\shptxt\plain C --> A}}}}",
    ] {
        assert_eq!(lines(rtf(&format!(r"A --> B\par {unseen}A --> C"))), MOVES, "{unseen}");
    }
    assert_eq!(lines(rtf(r"A --> {\deleted C\par}{\revised B}{\strike\par}A --> C")), MOVES);
}

#[test]
fn a_row_is_a_line() {
    let table = r"Moves\par\trowd\cellx1\cellx2\pard\intbl\cell A\par\cell B\cell\row
\trowd\pard\intbl 2\cell\pard\intbl A\cell C\cell{\trowd\row}\pard Done";
    assert_eq!(text(rtf(table)), "Moves\n\tA\tB\n2\tA\tC\nDone\n");
    let row = |to| {
        format!(
            r"\intbl\itap2 A\nestcell {to}\nestcell{{\*\nesttableprops\nestrow}}{{\nonesttables\par}}"
        )
    };
    assert_eq!(lines(rtf(&(row("B") + &row("C") + r"\cell\row"))), ["A\tB", "A\tC"]);
}

#[test]
fn a_text_box_is_read_once_and_breaks_no_line() {
    let shape = |text| {
        format!(
            r"{{\shp{{\*\shpinst{{\sp{{\sn fLine}}{{\sv 1}}}}{{\shptxt {text}}}}}{{\shprslt {text}}}}}"
        )
    };
    for body in [
        shape("A --> B") + "A --> C",
        shape("A --> B") + &shape("A --> C"),
        format!(r"A --{}> B\par", shape("A --> C")),
        r"{\shp{\*\shpinst{\sp{\sn gtextUNICODE}{\sv A --> B}}{\sp{\sn a}{\sv 1}}}}A --> C".into(),
        r"{\*\do\dptxbx{\dptxbxtext A --> B\par A --> C}}".into(),
    ] {
        assert_eq!(lines(rtf(&body)), MOVES, "{body}");
    }
}

#[test]
fn every_way_to_write_an_arrow_is_read() {
    for arrow in [
        r#"{\field{\*\fldinst {SYMBOL }224 \\f "Wingdings" \\s 11}{\fldrslt\f1\fs22}}"#,
        r#"{\field{\*\fldinst SYMBOL 174 \\f "Symbol"}{\fldrslt\u8594?}}"#,
        r"{\f1\'e0}",
        r"{\f1\u-3872\'e0}",
        r"\u8594?",
        r"{\uc2\u8594\'a1\'fa}",
        r"{\f2\'a1\'fa}",
        r"{\mmath{\*\moMath{\margPr left}{\mr\u8594?}}{\mmathPict ->}}",
        "→",
    ] {
        assert_eq!(lines(rtf(&format!("A {arrow} C"))), ["A → C"], "{arrow}");
    }
    assert_eq!(lines(rtf(r"\'e0 \u-10178?\u-9110? \emdash>")), ["а 🡪 —>"]);
}

#[test]
fn a_document_is_never_read_in_part() {
    let whole = rtf(r"A --> B\par A --> C");
    for broken in [&whole[..whole.len() - 1], &rtf(r"A --> B}\par A --> C"), &rtf(r"\bin99 x")] {
        assert!(unsupported(broken).contains("RTF document, but damaged"), "{broken}");
    }
}

#[test]
fn groups_nest_up_to_a_limit() {
    let nested = |depth| rtf(&format!("{}A --> C{}", "{".repeat(depth), "}".repeat(depth)));
    assert_eq!(lines(nested(99_999)), ["A --> C"]);
    assert!(limit(nested(100_000).as_bytes()).contains("100000 nested groups"));
}
