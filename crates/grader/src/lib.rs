//! Grades predictions, explains them and names the misconception behind a wrong one.
