//! Prints pages through one browser.

use crate::failure::failure;
use crate::sign_of_life;
use crate::writing::Draft;
use anyhow::Result;
use verify::Chromium;

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
pub enum Paper {
    A4,
    Letter,
}

/// Puts a PDF beside each page: beside all of them, or on failure none.
pub fn print(draft: &Draft, pages: &[String], paper: Paper) -> Result<()> {
    let _waiting = sign_of_life::waiting();
    let mut browser = Chromium::launch()?;
    let choose_paper = format!(
        "document.head.insertAdjacentHTML('beforeend', '<style>@page {{ size: {paper:?} }}</style>')"
    );
    let pdf_of = |page: &str| format!("{}.pdf", page.trim_end_matches(".html"));
    let printed = pages.iter().enumerate().try_for_each(|(done, page)| {
        browser.open_file(&draft.path(page))?;
        browser.evaluate(&choose_paper)?;
        sign_of_life::progress("Printing PDFs", done, pages.len());
        draft.write(&pdf_of(page), browser.pdf()?)
    });
    if printed.is_err() {
        pages.iter().for_each(|page| draft.discard(&pdf_of(page)));
    }
    printed
}

/// Why there are no PDFs, and how to print all the same.
pub fn excuse(error: &anyhow::Error) -> anyhow::Error {
    let remedy = error.downcast_ref().map(verify::Error::hint);
    let remedy = remedy.map(|it| format!("; or {it}")).unwrap_or_default();
    failure(
        format!("the HTML pages are written, but no PDFs: {error}"),
        format!("open a page in any browser and print it, or save it as a PDF, from there{remedy}"),
    )
}
