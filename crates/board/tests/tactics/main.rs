mod field;
mod lines;
