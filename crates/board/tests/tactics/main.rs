mod brute;
mod dangers;
mod field;
mod kills;
mod lines;
mod links;
mod rules;
mod views;
