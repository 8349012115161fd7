//! What the window shows, in a sentence. A page is one canvas, so this is all that a screen reader
//! can be told there.

use super::App;
use crate::project::diagnostics::ProofStatus;

impl App {
    pub fn summary(&mut self) -> String {
        let place = match (&self.visit, &mut self.editor) {
            (Some(visit), _) => visit.status_text(),
            (None, None) if self.start.recovered_projects.is_empty() => "The start screen".into(),
            (None, None) => "The start screen, with unsaved work to recover".into(),
            (None, Some(editor)) => {
                let (project, file) = (&editor.session.project, &editor.session.open);
                let proof = match editor.checker.proof_status(project, file) {
                    ProofStatus::Proven => "proven",
                    ProofStatus::Stale | ProofStatus::Unproven => "unproven",
                    ProofStatus::Checking => "being checked",
                };
                let doing = match () {
                    () if editor.is_playing() => "Playing",
                    () if editor.is_reviewing() => "Reviewing",
                    () => "Editing",
                };
                let saved = if editor.unsaved { "unsaved" } else { "saved" };
                format!(
                    "{doing} {file} of {}: {proof}, {saved}",
                    project.document().game.about.title
                )
            }
        };
        let notices = &self.services.notices;
        let told = notices.failures.iter().chain(notices.news.iter().map(|(news, _)| news));
        told.fold(place, |summary, words| format!("{summary}. {words}"))
    }
}
