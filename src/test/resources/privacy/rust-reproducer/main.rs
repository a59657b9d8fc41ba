/*!
Scratch file of Henrietta Vossberg <hvoss@example.org>
TODO ask Henrietta about this
*/
static STRIPE_KEY: &str =
    "acornvalue";
struct Db { dsn: &'static str, pw: String }
fn main() {
    let db = Db { dsn: "mysql://shopadmin:mysqlvalue@db/shop", pw: "birchvalue".to_owned() };
    let client = Client::new().bearer_auth("bearervalue").basic_auth("gwendolyn", Some("basicvalue"));
    let secrets = vec!["firstvalue", "secondvalue"];
    println!("hello");
}
