//! What people call the columns of their throws, in English and in Spanish.

/// These say that a column holds payouts, whatever is in it.
pub(super) const PAYOUT: &str = "payout payouts pay pays paid payment payoff prize win wins winnings won reward \
                                 pago pagos premio premios ganancia ganancias gana ganado";
/// These say so if its cells agree.
pub(super) const VALUE: &str = "result results resultados outcome value score points total sum cents amount money roll \
                                resultado valor puntos puntaje puntuacion suma centavos monto dinero xi";
/// These make a column a figure that was worked out from the payouts.
pub(super) const DERIVED: &str = "cumulative running accumulated mean average expected relative net cum predicted \
                                  prediction theoretical theory guess teorico teorica prediccion previsto prevista \
                                  acumulado acumulada promedio media esperado esperada esperados esperadas acumuladas relativa neto neta";
/// These label a figure below a table of counts. Any other word there may be a value that was spelt out.
pub(super) const FIGURE: &str = "mode median max maximum min minimum range deviation sd variance n \
                                 moda mediana maximo minimo rango desviacion varianza";
pub(super) const COUNT: &str = "count counts times occurrences veces conteo recuento cantidad absoluta";
pub(super) const FREQUENCY: &str = "frequency freq frecuencia fi ni";
/// These make a column parts of the whole, which say nothing of how many throws there were.
pub(super) const SHARE: &str = "share shares percent percentage pct proportion probability prob relative rel \
                                porcentaje porcentajes porcentual proporcion probabilidad relativa ciento fr hi";
/// These number the rows, if the cells agree.
pub(super) const INDEX: &str = "throw trial n no nr id index row lanzamiento tirada tiro intento nro fila";
pub(super) const ROUND: &str = "round ronda game partida";
pub(super) const DIE: &str =
    "d die dice dado ico icosahedron icosaedro card carta face cara side lado coin moneda ball bola";
/// These may follow a payout.
pub(super) const UNITS: &str = "c ct cts cent cents centavo centavos centimos pts point points punto puntos \
                                dollar dollars dolar dolares euro euros peso pesos";

/// The other names of the attributes that the built-in games have.
pub(super) fn attribute_names(name: &str) -> &'static str {
    match name {
        "colour" | "color" => "colour color",
        "number" => "number num numero nro value valor",
        "suit" => "suit palo",
        "rank" => "rank value valor numero",
        _ => "",
    }
}

/// The 2 of `dado 2` and `d2_colour`.
pub(super) fn number_in(cell: &str) -> Option<u64> {
    cell.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}
