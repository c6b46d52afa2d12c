use crate::workdir::Workdir;

fn dialogue(arguments: &str, keys: impl Into<Vec<u8>>) -> String {
    let output = Workdir::new().run(arguments, keys);
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

/// A terminal would echo each key and its line end after the prompt.
#[test]
fn the_spanish_dialogue_is_exact() {
    let expected = "\
Presione 1 para iniciar el juego:Icosaedro 1: 2 de color blanco
Icosaedro 2: 5 de color negro
Jugador GANO 5 centavos
Presione 2 para lanzar, 3 para salir: Icosaedro 1: 5 de color blanco
Icosaedro 2: 4 de color blanco
Jugador GANO 15 centavos
Presione 2 para lanzar, 3 para salir: El jugador GANO 20 centavos en 2 Lanzamientos
";
    assert_eq!(dialogue("play --seed 42 --lang es", "1\n2\n3\n"), expected);
}

#[test]
fn other_keys_ask_again_and_the_end_of_input_ends_the_game() {
    let keys = [&b"2\nx\n\xff\n 1 \r\n1\n\n22\n"[..], &[b'2'; 1000], b"\n2"].concat();
    let text = dialogue("play --seed 42", keys);
    assert_eq!((text.matches("Press 1").count(), text.matches("Press 2").count()), (4, 6));
    assert!(text.ends_with("\nThe player won 20 cents in 2 throws\n"));
    assert!(dialogue("play", "").ends_with("0 cents in 0 throws\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn the_language_follows_the_locale() {
    let prompt = |locale| Workdir::new().command("play").env("LANG", locale).output().unwrap().stdout;
    assert!(prompt("es_MX.UTF-8").starts_with(b"Presione"));
    assert!(prompt("et_EE.UTF-8").starts_with(b"Press "));
}

#[test]
fn a_variant_can_be_played() {
    // Seed 42's first draw is 34.9% of the way through the outcomes: the thirteenth of 36.
    let text = dialogue("play --seed 42 --game craps-field --set twelve_odds=3", "1\n3\n");
    assert!(
        text.contains("d1: 3\nd2: 1\nThe player wins 2\n") && text.ends_with("won 2 in 1 throw\n"),
        "{text}"
    );
}
