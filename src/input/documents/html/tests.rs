use crate::input::tests::{kind, limit, lines, text};

const MOVES: [&str; 2] = ["A --> B", "A --> C"];

#[test]
fn pages_and_fragments_give_a_move_a_line() {
    for page in [
        "<!DOCTYPE html><title>C --> A</title><style>p > b {}</style><p>A --&gt; B<p>A --> C",
        "<P title='C --> A'><b>A</b>\n --&#62; B</P><!-- <p>C</p> --><P>A --&gt; <i>C</i></P>",
        "\n<pre>A --> B\n<span>A</span> --> C</pre><script>if (a<b) say('<p>C --> A')</script>",
        "<div style='white-space: pre-wrap'>A --> B\nA --> C</div>",
        "<ol><li>A --> B<li>A --> C</ol>",
        "A --&gt; B<br />A --&gt; C<br />",
        "<b><p>A</b> --> B</p>A --> C",
        "<h1>A --> B</h1><div>A --> C</div>",
        "<table><tr><td><p>A --> B</p><p>A --> C</p></td></tr></table>",
    ] {
        assert_eq!(lines(page), MOVES, "{page}");
        assert_eq!(kind(page), Some("an HTML page"));
    }
    assert_eq!(lines("<p>C <-- A</p><p>2<sup>3</sup></p>"), ["C <-- A", "2^3"]);
}

#[test]
fn a_row_is_a_line_and_empty_cells_keep_their_place() {
    let page =
        "<table><tr>\n<td><p>A</p><br></td>\n<td> --></td><td><p>B</p><tr><th><td>A<td></table>C";
    assert_eq!(text(page), "A\t-->\tB\n\tA\t\nC\n");
    let columns = "<table><tr><td>A --> B<br>A --> C<td>B --> C</table>";
    assert_eq!(lines(columns), ["A --> B", "A --> C", "B --> C"]);
}

#[test]
fn what_is_deleted_or_hidden_is_left_out() {
    for unseen in [
        "<p><del>C --> A</del></p>",
        "<del><p>C --> A</p><ul><li>C --> B</ul></del>",
        "<p><s>C --> A</s><br><strike>C<sup>2</sup></strike></p>",
        "<p style='text-decoration: underline line-through'>C --> A</p>",
        "<p hidden>C --> A",
        "<p><del>C --> A",
        "<div hidden=''><div style='display: block'>C --> A</div>C --> B</div>",
        "<div style='color: red; DISPLAY : none !important'>C --> A<br></div>",
        "<div style='visibility:hidden; display:block'><table><td>C --> A</div>C</table></div>",
        "<template><p>C --> A</p></template><noscript>C --> A</noscript>",
        "<div style='mso-element:comment-list'><p>C --> A</p></div>",
        "<style><!-- /* {} */ b, .old { display: none } --></style><p class='a old'>C --> A</p>",
        "<style>@media print { .a { color: red } } p#x { display: none }</style><p id=x>C --> A",
    ] {
        assert_eq!(lines(format!("<p>A --> B</p>{unseen}<p>A --> C</p>")), MOVES, "{unseen}");
    }
    assert_eq!(lines("<p>A --> <del>C</del><ins>B</ins><br hidden></p><p>A --> C"), MOVES);
    assert_eq!(lines("<pre>A --> B<s> or\nC --> A\n</s>A --> C</pre>"), MOVES);
}

#[test]
fn hiding_ends_where_the_element_does() {
    for page in [
        "<ul><li hidden>C --> A<ul><li>C --> B</ul><li>A --> B<li>A --> C</ul>",
        "<table><tr hidden><td>C --> A<tr><td hidden>C<td>A --> B<tr><td>A --> C</table>",
        "<table><thead hidden><tr><td>C --> A<tbody><tr><td>A --> B</table>A --> C",
        "<div><input hidden><img style='display:none'>A --> B<svg hidden/></div>A --> C",
        "<style>@media print { .x { display: none } }</style><p class=x>A --> B</p>A --> C",
        "<style>.x {display:none} .x.open {display:block}</style><p class='x open'>A --> B</p>A --> C",
        "<style>.x {display:none}</style><p class=x style='display:block'>A --> B</p>A --> C",
    ] {
        assert_eq!(lines(page), MOVES, "{page}");
    }
}

#[test]
fn arrows_pasted_from_word_are_arrows() {
    let page = "<p>A <span style='font-family:\"Wingdings\"'>à</span> B</p>\
        <p>C <font face=Wingdings>&szlig;</font> A à</p>";
    assert_eq!(lines(page), ["A → B", "C ← A à"]);
}

#[test]
fn only_the_title_that_canvas_adds_is_marked() {
    let first_line = |title: &str, heading: &str| {
        let answer = "<div style='width: 600px'><p>Left to Right</p></div>";
        lines(format!("<html>{title}<body>\n<h1>{heading}</h1>\n{answer}</body></html>")).remove(0)
    };
    let title = "Week 1 to 3: Ludwig van B";
    assert_eq!(first_line(&format!("<title>{title}</title>"), title), format!("# Title: {title}"));
    assert_eq!(first_line("", "Lab 2 -> 3: Ada B."), "## Lab 2 -> 3: Ada B.");
    for heading in
        ["1 -> 3", "Step 1: A to C", "First: 1 3", "1: AC", "1: Left Right", "1: Go A->C"]
    {
        assert_eq!(first_line("<title>Moves</title>", heading), heading);
    }
}

#[test]
fn a_long_line_is_not_wrapped() {
    let line = ["A --> B"; 2000].join(", ");
    assert_eq!(lines(format!("<div>{line}</div>")), [line]);
}

#[test]
fn markup_is_read_up_to_its_limits() {
    assert_eq!(lines("<div><b><table><td><pre>".repeat(5000) + "A --> C"), ["A --> C"]);
    assert!(limit("<div>".repeat(100_001).as_bytes()).contains("100000 nested elements"));
    let sheet = format!("<html><style>{}</style>", " ".repeat(5 << 20));
    assert!(limit(sheet.as_bytes()).contains("4 MiB of style sheets"));
}
