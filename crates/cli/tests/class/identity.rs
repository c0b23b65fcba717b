//! Every mark reaches the right person, or nobody.

use super::*;

#[track_caller]
fn check(roster: &str, form: &str, exit: i32, expected: &[&str], problems: &[&str]) {
    let sandbox = Sandbox::new()
        .with("roster.csv", roster)
        .with("form.csv", answered(form));
    let option = if roster.is_empty() {
        ""
    } else {
        " --roster roster.csv"
    };
    let results = marked(&sandbox, &format!("form.csv{option}"), exit);
    assert_eq!(by_id(&results), expected);
    check_problems(&results, problems);
}

const TWO: &str = "Name,ID,Email\nAda Byron,7,a@x.test\nBob Kahn,8,b@x.test\n";

#[test]
fn an_address_or_id_outranks_a_name() {
    check(
        "Student,ID,Email\n\"Liu, Yang\",101,a@x.test\n\"Yang, Liu\",102,b@x.test\n",
        "Name,Email,zero-delay\nYang Liu,a@x.test,RIGHT\nLiu Yang,b@x.test,WRONG\n",
        0,
        &["101 1", "102 0"],
        &[],
    );
    check(
        "Name,ID\nMaria Silva,101\nMaria Santos Silva,102\nMaria Santos Silva,102\n",
        "Name,ID,zero-delay\nMaria Silva,102,RIGHT\n",
        0,
        &["102 1"],
        &[],
    );
    check(
        TWO,
        "Name,Email,zero-delay\nNick,B@X.test,RIGHT\n",
        0,
        &["8 1"],
        &[],
    );
    check(
        TWO,
        "Name,Email,zero-delay\nAda Byron,b@x.test,RIGHT\n",
        0,
        &["8 1"],
        &["it is signed `Ada Byron`"],
    );
}

#[test]
fn a_conflict_credits_nobody() {
    let held = ["nobody is credited"];
    check(TWO, "Name,ID,zero-delay\nAda B.,8,RIGHT\n", 2, &[], &held);
    check(
        TWO,
        "ID,Email,zero-delay\n7,b@x.test,RIGHT\n",
        2,
        &[],
        &held,
    );
    check(
        TWO,
        "Name,Email,zero-delay\nBob Kahn,b@x.test,WRONG\nAda Byron,b@x.test,RIGHT\n",
        2,
        &["8 0"],
        &held,
    );
    check(
        "Name,ID\nWei Li,1\nWei Li,2\n",
        "Name,zero-delay\nWei Li,RIGHT\n",
        2,
        &[],
        &held,
    );
}

#[test]
fn the_overrides_settle_a_conflict() {
    let sandbox = Sandbox::new()
        .with("roster.csv", TWO)
        .with("form.csv", answered("Name,ID,zero-delay\nAda B.,8,RIGHT\n"))
        .with("hand.csv", "Source,ID\nform.csv:2,7\n");
    let results = marked(&sandbox, "form.csv --roster roster.csv", 2);
    assert!(list(&results["missing"]).all(|it| it["in_doubt"] == true));
    let results = marked(
        &sandbox,
        "form.csv --roster roster.csv --overrides hand.csv",
        0,
    );
    assert_eq!(by_id(&results), ["7 1"]);
}

#[test]
fn a_row_counter_is_never_an_id() {
    for header in [
        "ID,Hora de inicio,Hora de finalización,Correo electrónico,Nombre,Nombre2",
        "Id,Aloitusaika,Valmistumisaika,Sähköposti,Nimi,Name",
    ] {
        check(
            "ID,Name\n1,Grace Lovelace\n2,Ada Lovelace\n",
            &format!("{header},zero-delay\n1,2/1/27 9:00,2/1/27 9:01,,,Ada Lovelace,RIGHT\n"),
            0,
            &["2 1"],
            &[],
        );
    }
}

#[test]
fn one_address_is_one_learner_whose_latest_attempt_counts() {
    for form in [
        "Name,Email,zero-delay\nRob Kahn,b@x.test,WRONG\nRobert Kahn,b@x.test,RIGHT\n",
        "Timestamp,Name,Email,zero-delay\n2027/01/06 10:00,Rob,b@x.test,RIGHT\n2027/01/05 10:00,Rob,b@x.test,WRONG\n",
        "Marca temporal,Dirección de correo electrónico,Puntuación,Nombre,zero-delay\n2/01/2027 9:10:00,b@x.test,0 / 1,Rob,RIGHT\n2/01/2027 9:00:00,b@x.test,0 / 1,Rob,WRONG\n",
        "ID,Startzeit,Fertigstellungszeit,E-Mail,Name,Gesamtpunktzahl,zero-delay,Punkte – zero-delay\n2,2.1.27 9:10,2.1.27 9:11,b@x.test,Rob,0,RIGHT,0\n1,2.1.27 9:00,2.1.27 9:01,b@x.test,Rob,0,WRONG,0\n",
    ] {
        check("", form, 0, &["b@x.test 1"], &["this one counts"]);
    }
}

#[test]
fn a_shared_address_under_another_name_is_pointed_out() {
    let form = "Name,Email,zero-delay\nTom Byron,b@x.test,WRONG\nAda Byron,b@x.test,RIGHT\n";
    check("", form, 0, &["b@x.test 1"], &["form.csv:2 as `Tom Byron`"]);
}

#[test]
fn a_later_row_replaces_an_earlier_one_whole() {
    let form = "Timestamp,Email,order,order-two\n2027-01-05 10:00,a@x.test,a b c,x y\n2027-01-06 10:00,a@x.test,a b c,\n2027-01-07 10:00,a@x.test,,\n";
    let results = class(&course().with("form.csv", form), &["form.csv"], 0);
    assert_eq!(by_id(&results), ["a@x.test 1"]);
    assert_eq!(results["learners"][0]["source"], "form.csv:3");
}

#[test]
fn a_browsers_second_copy_is_the_later() {
    let sandbox = Sandbox::new()
        .with("in/answers (1).yaml", signed("Ada Byron\nid: 7", RIGHT))
        .with("in/answers.yaml", signed("Ada Byron\nid: 7", WRONG));
    assert_eq!(by_id(&marked(&sandbox, "in", 0)), ["7 1"]);

    let copy = sandbox.0.path().join("in/answers (1).yaml");
    let copy = std::fs::File::options().write(true).open(copy).unwrap();
    copy.set_modified(std::time::SystemTime::now() - std::time::Duration::from_secs(3600))
        .unwrap();
    let results = marked(&sandbox, "in", 0);
    assert_eq!(by_id(&results), ["7 1"]);
    check_problems(&results, &["answers.yaml was saved later"]);
}

#[test]
fn a_second_sheet_replaces_the_first_unless_it_answers_only_other_questions() {
    for (first, expected) in [("a b c", "7 1"), ("", "7 2")] {
        let sandbox = course().with("in/a.yaml", sheet("Ada\nid: 7", first)).with(
            "in/a (1).yaml",
            "id: 7\nanswers:\n  order: a b c\n  order-two:\n",
        );
        assert_eq!(by_id(&class(&sandbox, &["in"], 0)), [expected]);
    }
}

#[test]
fn an_id_in_a_files_name_tells_namesakes_apart() {
    let sandbox = Sandbox::new()
        .with("in/lab_2_20239999_wei.yaml", signed("Wei Li", RIGHT))
        .with("roster.csv", "Name,ID\nWei Li,20231234\nWei Li,20239999\n");
    assert_eq!(
        by_id(&marked(&sandbox, "in --roster roster.csv", 0)),
        ["20239999 1"]
    );
}

#[test]
fn an_upload_and_a_paper_are_one_person() {
    let sandbox = Sandbox::new()
        .with(
            "in/byronada_555_9001_answers.yaml",
            signed("Ada Byron\nid: 7", WRONG),
        )
        .with(
            "paper.csv",
            answered("Name,ID,zero-delay\nAda Byron,7,RIGHT\n"),
        )
        .with("roster.csv", TWO);
    for command in ["in paper.csv --roster roster.csv", "in paper.csv"] {
        assert_eq!(scores(&marked(&sandbox, command, 0)), ["Ada Byron 1"]);
    }
}

#[test]
fn numbers_in_an_ordinary_file_name_are_not_canvass() {
    for (start, names) in [
        ("quiz_1", ["Ada Byron", "Bob Kahn"]),
        ("lab_3", ["", ""]),
        ("oving_3", ["", ""]),
        ("oving_3", ["Ada Byron", "Bob Kahn"]),
    ] {
        let sandbox = Sandbox::new()
            .with(
                &format!("in/{start}_20231234_answers.yaml"),
                signed(names[0], RIGHT),
            )
            .with(
                &format!("in/{start}_20239999_answers.yaml"),
                signed(names[1], WRONG),
            )
            .with(
                "roster.csv",
                "Name,ID\nAda Byron,20231234\nBob Kahn,20239999\n",
            );
        assert_eq!(list(&marked(&sandbox, "in", 0)["learners"]).count(), 2);
        let results = marked(&sandbox, "in --roster roster.csv", 0);
        assert_eq!(scores(&results), ["Ada Byron 1", "Bob Kahn 0"]);
    }
}
