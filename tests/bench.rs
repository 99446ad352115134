//! `outflank bench --scaling`, on positions that `outflank train endgames` makes.

use assert_cmd::cargo::cargo_bin_cmd;

fn stdout(arguments: &str, stdin: &str) -> String {
    let run = cargo_bin_cmd!().args(arguments.split(' ')).write_stdin(stdin).assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[test]
fn scaling_has_a_row_for_each_number_of_threads() {
    let positions = stdout("train endgames --empties 18,19 --count 3", "");
    let empties: Vec<_> = positions.lines().map(|line| line.matches('-').count()).collect();
    assert_eq!(empties, [18, 19, 18]);
    for option in ["", " --simulate"] {
        let table = stdout(&format!("bench --hash 4 -t 3 --scaling -{option}"), &positions);
        let rows: Vec<Vec<_>> =
            table.lines().skip(1).map(|row| row.split_whitespace().collect()).collect();
        assert_eq!(Vec::from_iter(rows.iter().map(|row| row[0])), ["1", "2", "3"]);
        if !option.is_empty() {
            // Virtual time does not depend on the machine or its load.
            let gains = Vec::from_iter(rows.iter().map(|row| row[3].parse::<f64>().unwrap()));
            assert!(gains[1] > 1.2 && gains[1] < gains[2] && gains[2] < 3.5, "{table}");
        }
    }
}
