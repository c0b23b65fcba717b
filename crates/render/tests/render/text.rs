use looplings_render::highlight;
use looplings_render::text::{Line, Style};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn tokens_get_their_meaning() {
    let lines = highlight::javascript("const a = p.catch(/'/, 1); // x\n`a\nb`");
    let styled = lines[0]
        .spans()
        .iter()
        .filter(|span| span.style != Style::Plain);
    let styled: Vec<_> = styled.map(|span| (&*span.text, span.style)).collect();
    assert_eq!(
        styled,
        [
            ("const", Style::Keyword),
            ("catch", Style::Function),
            ("/'/", Style::String),
            ("1", Style::Number),
            ("// x", Style::Comment)
        ]
    );
    assert_eq!(lines[2], Line::styled("b`", Style::String));
}

#[test]
fn markup_stays_text() {
    let line = Line::new().prose("<b> `<i>`");
    assert_eq!(line.html(), "&lt;b&gt; <code>&lt;i&gt;</code>");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn wrapping_fits_and_loses_nothing(text in "[a-c `漢é\\x1b\\n]{0,60}", width in 2..30usize) {
        let line = Line::new().prose(&text);
        let wrapped = line.wrap(width);
        let letters = |lines: &[Line]| lines.iter().map(Line::to_string).collect::<String>().replace(' ', "");
        prop_assert!(wrapped.iter().all(|line| line.width() <= width));
        prop_assert!(!letters(&wrapped).contains(char::is_control));
        prop_assert_eq!(letters(&wrapped), letters(std::slice::from_ref(&line)));
        prop_assert!(line.clipped(width).width() <= width);
    }

    #[test]
    fn highlighting_keeps_the_text(code in "[a1 /*'`$(){};=\\n]{0,30}a") {
        let lines: Vec<_> = highlight::javascript(&code).iter().map(Line::to_string).collect();
        prop_assert_eq!(lines.join("\n"), code);
    }
}
