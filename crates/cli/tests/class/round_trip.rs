//! From Canvas and Moodle, and back.

use super::*;

const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Loop (55),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
\"Lovelace, Ada\",11,s1,ada@x.test,A,,
\"Turing, Alan\",12,s2,alan@x.test,B,,
\"Hopper, Grace\",13,s3,grace@x.test,B,,
\"Student, Test\",99,,abc,A,,
";

const MOODLE: &str = "Identifier,Full name,Email address,Status,Group,Grade,Maximum grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments
Participant 501,Wei Li,wei1@x.test,Submitted for grading,Red Pandas,,100.00,Yes,-,-,
Participant 502,Wei Li,wei2@x.test,Submitted for grading - 2 hours late,Red Pandas,,100.00,Yes,-,\"Monday, 4 January 2027, 9:00 AM\",
Participant 7,Cy Wu,cy@x.test,No submission,Default group,,100.00,Yes,-,-,
";

/// The first file is right and the second wrong. An empty `roster` is none.
#[track_caller]
fn mark(files: [(&str, &str); 2], roster: &str) -> (Sandbox, Value) {
    let sheets = [signed(files[0].1, RIGHT), signed(files[1].1, WRONG)];
    let download = zip(&[0, 1].map(|it| (files[it].0, sheets[it].as_bytes())));
    let sandbox = Sandbox::new()
        .with("in.zip", download)
        .with("roster.csv", roster);
    let option = if roster.is_empty() {
        ""
    } else {
        " --roster roster.csv"
    };
    let results = marked(&sandbox, &format!("in.zip --out out{option}"), 0);
    (sandbox, results)
}

#[test]
fn canvas_gets_its_own_numbers_back() {
    let files = [
        ("lovelaceada_11_9001_a.yaml", "Ada Lovelace"),
        ("turingalan_LATE_12_9002_a.yaml", ""),
    ];
    let (sandbox, results) = mark(files, "");
    check_problems(&results, &[]);
    assert_eq!(
        read(&sandbox, "out/canvas.csv"),
        "Student,ID,Section,Looplings\nPoints Possible,,,1\nAda Lovelace,11,,1\nturingalan,12,,0\n"
    );
}

#[test]
fn canvass_own_export_gives_the_assignment_and_its_points() {
    for files in [
        [
            ("lovelace_ada11_question_300_9001_a.yaml", ""),
            ("turing_alan12_question_300_9002_a.yaml", ""),
        ],
        [
            ("anon_12aZx_9001_a.yaml", "Ada Lovelace"),
            ("LATE_anon_Qr7Tk_9002_a.yaml", "Alan\nid: s2"),
        ],
        [
            ("teamred_11_9001_a.yaml", "Ada Lovelace"),
            ("teamblue_12_9002_a.yaml", "Grace Hopper"),
        ],
    ] {
        let (sandbox, results) = mark(files, CANVAS);
        check_problems(&results, &[]);
        assert_eq!(list(&results["missing"]).count(), 1);
        assert_eq!(
            read(&sandbox, "out/canvas.csv"),
            "Student,ID,Section,Loop (55)\nPoints Possible,,,10\n\"Lovelace, Ada\",11,A,10\n\"Turing, Alan\",12,B,0\n"
        );
    }
}

#[test]
fn an_anonymous_code_is_kept_but_never_given_to_canvas_as_a_number() {
    let files = [
        ("anon_12aZx_9001_a.yaml", ""),
        ("LATE_anon_Qr7Tk_9002_a.yaml", "Alan Turing"),
    ];
    let (sandbox, results) = mark(files, "");
    assert_eq!(by_id(&results), ["Qr7Tk 0", "12aZx 1"]);
    assert_eq!(results["learners"][0]["late"], true);
    check_problems(&results, &["canvas.csv:null: \"it was not written"]);
    assert!(!sandbox.0.path().join("out/canvas.csv").exists());
}

#[test]
fn moodle_gets_participants_back_even_when_marking_is_blind() {
    let files = [
        (
            "Participant_501_assignsubmission_file/a.yaml",
            "Ada Lovelace",
        ),
        (
            "Participant_502_assignsubmission_file/a.yaml",
            "Alan Turing",
        ),
    ];
    let blind = "Identifier,Status,Grade,Maximum grade,Grade can be changed,Last modified (grade)\nParticipant 501,,,1.00,Yes,-\nParticipant 502,,,1.00,Yes,-\n";
    for roster in ["", blind] {
        let (sandbox, results) = mark(files, roster);
        check_problems(&results, &[]);
        assert_eq!(
            read(&sandbox, "out/moodle.csv"),
            "Identifier,Full name,Grade,Last modified (grade)\nParticipant 501,Participant 501,1,-\nParticipant 502,Participant 502,0,-\n"
        );
    }
}

#[test]
fn moodles_worksheet_tells_namesakes_apart_in_any_language() {
    let files = [
        ("Wei Li_501_assignsubmission_file/a.yaml", "Wei Li"),
        ("Wei Li_502_assignsubmission_file/a.yaml", "Wei Li"),
    ];
    let (sandbox, results) = mark(files, MOODLE);
    assert_eq!(by_id(&results), ["501 1", "502 0"]);
    assert_eq!(results["learners"][1]["late"], true);
    check_problems(&results, &[]);
    assert!(read(&sandbox, "out/moodle.csv").ends_with(
        "501,Wei Li,100,-\nParticipant 502,Wei Li,0,\"Monday, 4 January 2027, 9:00 AM\"\nParticipant 7,Cy Wu,,-\n"
    ));

    let german = "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung)
Teilnehmer/in501,Wei Li,wei1@x.test,,,\"2,50\",Ja,-,-
Teilnehmer/in502,Wei Li,wei2@x.test,,,\"2,50\",Ja,-,-\n";
    assert_eq!(
        read(&mark(files, german).0, "out/moodle.csv"),
        "ID,Vollständiger Name,Bewertung,Zuletzt geändert (Bewertung)\nTeilnehmer/in501,Wei Li,2.5,-\nTeilnehmer/in502,Wei Li,0,-\n"
    );
}

#[test]
fn a_groups_mark_goes_to_its_members_and_never_to_the_owner_of_its_number() {
    let files = [
        ("Red Pandas_7_assignsubmission_file/a.yaml", "Wei Li"),
        ("Default group_assignsubmission_file/a.yaml", "Cy Wu"),
    ];
    let (_, results) = mark(files, MOODLE);
    assert_eq!(by_id(&results), ["7 0", "501 1", "502 1"]);
    check_problems(&results, &[]);
    let (sandbox, results) = mark(files, "");
    assert_eq!(scores(&results), ["Default group 0", "Red Pandas 1"]);
    check_problems(&results, &["moodle.csv:null: \"it was not written"]);
    assert!(!sandbox.0.path().join("out/moodle.csv").exists());
}

#[test]
fn a_teams_own_signature_does_not_show_a_large_download_to_be_peoples() {
    let folder = |name: &str, id| format!("{name}_{id}_assignsubmission_file/a.yaml");
    let mut files = vec![(folder("Team Red", 7), signed("Team Red", RIGHT))];
    let animals = "Pandas Foxes Owls Wolves Bears Hawks Otters Tigers Geese Crabs Moths";
    for (id, animals) in (8..).zip(animals.split(' ')) {
        files.push((folder(&format!("Blue {animals}"), id), signed("", WRONG)));
    }
    let entries = Vec::from_iter(files.iter().map(|it| (&*it.0, it.1.as_bytes())));
    let sandbox = Sandbox::new().with("in.zip", zip(&entries));
    let results = marked(&sandbox, "in.zip --out out", 0);
    assert!(!sandbox.0.path().join("out/moodle.csv").exists());
    check_problems(&results, &["people from groups"]);
}

#[test]
fn no_mark_goes_back_under_a_number_that_may_be_a_groups() {
    let download = |names: [&str; 2], signatures: [&'static str; 2], roster| {
        let paths =
            [0, 1].map(|it| format!("{}_{}_assignsubmission_file/a.yaml", names[it], it + 7));
        mark([0, 1].map(|it| (&*paths[it], signatures[it])), roster)
    };
    let (names, teams) = (["Red Pandas", "Grace Hopper"], ["Team Red", "Team Blue"]);
    let mut doubtful = vec![(names, ["", ""]), (names, ["Wei Li", ""]), (teams, teams)];
    // One name that is no person's casts doubt on the rest, though each signs as itself.
    for name in [
        "Red Team",
        "The Loopers",
        "Callbacks",
        "Ada & Alan",
        "Lab 3",
    ] {
        doubtful.push((["Red Pandas", name], ["Red Pandas", name]));
    }
    for (names, signatures) in doubtful {
        let (sandbox, results) = download(names, signatures, "");
        assert_eq!(by_id(&results).len(), 2);
        assert!(
            results["problems"]
                .to_string()
                .contains("people from groups")
        );
        assert!(!sandbox.0.path().join("out/moodle.csv").exists());
    }
    // One signature, or one name on any roster, shows that the assignment is for people.
    let names = ["Ada Lovelace", "Grace Hopper"];
    for (signature, roster) in [("Ada Lovelace", ""), ("", "Name\nAda Lovelace\n")] {
        let (sandbox, _) = download(names, [signature, ""], roster);
        assert!(read(&sandbox, "out/moodle.csv").ends_with("Participant 8,Grace Hopper,0,-\n"));
    }
    let names = ["李伟", "Thế Anh"];
    assert!(read(&download(names, names, "").0, "out/moodle.csv").contains("Participant 7,李伟,1"));
}

#[test]
fn moodles_quiz_is_read_by_its_text_or_its_order() {
    let quiz = |headings: &str, wording: &str| {
        let row = |name: &str, times: &str, answer: &str| {
            format!("{name},{name},{name}@x.test,-,{times},-,{wording}{answer}\n")
        };
        let rows = [
            row(
                "ada",
                "2 January 2027 9:00 AM,2 January 2027 9:05 AM",
                "RIGHT",
            ),
            row(
                "ada",
                "1 January 2027 9:00 PM,1 January 2027 9:05 PM",
                "WRONG",
            ),
            row("ada", "3 January 2027 9:00 AM,-", "WRONG"),
            row("bo", "2 January 2027 9:00 AM,2 January 2027 9:05 AM", "-"),
            row("cy", "-,-", "-"),
        ];
        let header = format!(
            "Last name,First name,Email address,Status,Started,Completed,Grade/1.00,{headings}\n"
        );
        Sandbox::new().with("quiz.csv", answered(&(header + &rows.concat())))
    };
    let bare = quiz("Response 1", "");
    check_problems(
        &marked(&bare, "quiz.csv", 2),
        &["not clear which exercises"],
    );
    let worded = quiz("Question 1,Response 1", "What does zero-delay print?,");
    for results in [
        marked(&bare, "quiz.csv --exercises zero-delay", 0),
        marked(&worded, "quiz.csv", 0),
    ] {
        assert_eq!(by_id(&results), ["ada@x.test 1", "bo@x.test 0"]);
        assert_eq!(
            results["learners"][1]["answers"][0]["verdict"],
            "unanswered"
        );
        check_problems(&results, &["this one counts"]);
    }
}

#[test]
fn a_quiz_read_by_its_order_alone_says_which_order_it_took() {
    let quiz = answered(
        "Last name,First name,Email address,Status,Started,Completed,Grade/2.00,Response 1,Response 2
ada,ada,ada@x.test,-,2 January 2027 9:00 AM,2 January 2027 9:05 AM,-,RIGHT,-
",
    );
    let sandbox = Sandbox::new().with("quiz.csv", quiz);
    let results = marked(
        &sandbox,
        "quiz.csv --exercises zero-delay,puppy-and-timer",
        0,
    );
    assert_eq!(by_id(&results), ["ada@x.test 1"]);
    check_problems(&results, &["in this order: zero-delay, puppy-and-timer"]);
}

#[test]
fn canvass_quiz_goes_by_attempt_and_back_to_canvas() {
    let analysis = "name,id,sis_id,section,section_id,section_sis_id,submitted,attempt,300: What does zero-delay print?,1.0,n correct,n incorrect,score
Ada Lovelace,11,s1,A,5,,2027-01-02 10:30:00 UTC,2,RIGHT,0.0,0,1,0.0
Ada Lovelace,11,s1,A,5,,2027-01-02 09:00:00 UTC,1,WRONG,0.0,0,1,0.0\n";
    let sandbox = Sandbox::new().with("quiz.csv", answered(analysis));
    check_problems(
        &marked(&sandbox, "quiz.csv --out out", 0),
        &["the latest by its number"],
    );
    assert!(read(&sandbox, "out/canvas.csv").ends_with("\nAda Lovelace,11,,1\n"));
}

#[test]
fn work_that_could_not_be_read_is_not_sent_back_as_a_zero() {
    let download = zip(&[
        ("lovelaceada_11_9001_a.yaml", signed("", RIGHT).as_bytes()),
        ("turingalan_12_9002_a.docx", b"PK"),
    ]);
    let sandbox = Sandbox::new().with("in.zip", download);
    check_problems(
        &marked(&sandbox, "in.zip --out out", 2),
        &["not an answer sheet", "it has no mark for"],
    );
    assert!(!read(&sandbox, "out/canvas.csv").contains("turing"));
}
