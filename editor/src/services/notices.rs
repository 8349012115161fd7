//! What is waiting to be told to the designer.

#[derive(Default)]
pub struct Notices {
    /// With the time at which it was first shown.
    pub news: Option<(String, Option<f64>)>,
    /// These stay until they are dismissed.
    pub failures: Vec<String>,
}

impl Notices {
    pub fn say(&mut self, news: impl Into<String>) {
        self.news = Some((news.into(), None));
    }

    pub fn fail(&mut self, failure: impl ToString) {
        let failure = failure.to_string();
        if !self.failures.contains(&failure) {
            log::error!("{failure}");
            self.failures.push(failure);
        }
    }
}
