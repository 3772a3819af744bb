use cilica_cil::{AttributeReader, ClauseKind, Image, Table, Token, publicize, resources};

use crate::{decode_everything, framework_file};

fn corelib() -> Image {
    Image::open(&framework_file("System.Private.CoreLib.dll")).unwrap()
}

fn find_type(image: &Image, name: &str) -> u32 {
    (1..=image.rows(Table::TypeDef)).find(|&row| image.type_def(row).unwrap().name == name).unwrap()
}

fn find_field(image: &Image, owner: &str, name: &str) -> u32 {
    image.type_def(find_type(image, owner)).unwrap().fields.find(|&row| image.field(row).unwrap().name == name).unwrap()
}

#[test]
fn images_can_be_shared_between_threads() {
    let image = corelib();
    let name = std::thread::scope(|scope| scope.spawn(|| image.assembly_name()).join().unwrap());
    assert_eq!(name, Ok("System.Private.CoreLib"));
    assert_eq!(std::thread::spawn(move || image.assembly_version()).join().unwrap(), Ok([10, 0, 0, 0]));
}

#[test]
fn the_whole_framework_decodes() {
    let mut methods = 0;
    for entry in std::fs::read_dir(framework_file("")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "dll") {
            match Image::open(&path) {
                Ok(image) => {
                    assert_eq!(decode_everything(&image), [].into(), "{}", path.display());
                    methods += image.rows(Table::MethodDef);
                }
                Err(error) => assert!(error.0.starts_with("native DLL"), "{}: {error}", path.display()),
            }
        }
    }
    assert!(methods > 100_000, "only {methods} methods");
}

#[test]
fn members_lead_back_to_their_owner() {
    let image = corelib();
    for row in 1..=image.rows(Table::TypeDef) {
        let mut ty = image.type_def(row).unwrap();
        assert!(ty.methods.all(|method| image.method_owner(method) == Ok(row)), "{}", ty.name);
        assert!(ty.fields.all(|field| image.field_owner(field) == Ok(row)), "{}", ty.name);
    }
    for (nested, enclosing) in image.nested_classes().unwrap() {
        assert_eq!(image.enclosing_type(nested), Ok(Some(enclosing)));
    }
    assert!(image.type_def(0).is_err());
    assert!(image.method_owner(image.rows(Table::MethodDef) + 1).is_err());
}

#[test]
fn lookups_find_known_facts() {
    let image = corelib();
    let max_value = image.constant(Token::new(Table::Field, find_field(&image, "Int32", "MaxValue"))).unwrap().unwrap();
    assert_eq!((max_value.element_type, max_value.value), (8, &i32::MAX.to_le_bytes()[..]));
    assert_eq!(image.field_offset(find_field(&image, "DecCalc", "ulo")), Ok(Some(8)));
    assert_eq!(image.class_layout(find_type(&image, "Vector128`1")).unwrap().unwrap().size, 16);

    let params = image.generic_params(Token::new(Table::TypeDef, find_type(&image, "Dictionary`2"))).unwrap();
    assert_eq!(params.iter().map(|param| (param.number, param.name)).collect::<Vec<_>>(), [(0, "TKey"), (1, "TValue")]);

    let properties = image.properties(find_type(&image, "String")).unwrap();
    let length = properties.iter().find(|property| property.name == "Length").unwrap();
    assert_eq!((image.method_def(length.getter.unwrap()).unwrap().name, length.setter), ("get_Length", None));

    let events = image.events(find_type(&image, "Progress`1")).unwrap();
    assert_eq!(image.method_def(events[0].adder.unwrap()).unwrap().name, "add_ProgressChanged");

    let mut imports = (1..=image.rows(Table::MethodDef)).filter_map(|row| image.impl_map(row).unwrap());
    assert!(imports.any(|import| import.module == "QCall"));
    assert_eq!(image.entry_point(), None);
}

#[test]
fn attributes_are_found_by_name() {
    let image = corelib();
    let string = Token::new(Table::TypeDef, find_type(&image, "String"));
    let attribute = image.find_attribute(string, "DefaultMemberAttribute").unwrap().unwrap();
    assert_eq!(attribute.namespace, "System.Reflection");
    assert_eq!(AttributeReader::new(attribute.value).unwrap().string(), Ok(Some("Chars")));
    assert_eq!(image.find_attribute(string, "FlagsAttribute"), Ok(None));
}

#[test]
fn clauses_start_and_end_at_instructions() {
    let image = corelib();
    let mut kinds = std::collections::HashSet::new();
    for rva in (1..=image.rows(Table::MethodDef)).map(|row| image.method_def(row).unwrap().rva).filter(|&rva| rva != 0)
    {
        let body = image.method_body(rva).unwrap();
        for clause in &body.clauses {
            let instrs = cilica_cil::il::decode(body.code).unwrap();
            let is_boundary =
                |offset| offset as usize == body.code.len() || instrs.iter().any(|entry| entry.0 == offset);
            assert!(
                [&clause.protected, &clause.handler]
                    .iter()
                    .all(|range| is_boundary(range.start) && is_boundary(range.end))
            );
            if let ClauseKind::Filter(start) = clause.kind {
                assert!(is_boundary(start));
            }
            kinds.insert(std::mem::discriminant(&clause.kind));
        }
    }
    assert_eq!(kinds.len(), 4);
}

#[test]
fn string_resources_are_read() {
    let image = corelib();
    let strings =
        resources::strings(image.resource("System.Private.CoreLib.Strings.resources").unwrap().unwrap()).unwrap();
    assert_eq!(strings["Arg_DivideByZero"], "Attempted to divide by zero.");
    assert!(strings.len() > 1000);
    assert_eq!(image.resource("absent"), Ok(None));
}

#[test]
fn a_publicized_copy_differs_only_in_access() {
    let image = corelib();
    let copy = Image::from_bytes(publicize(&image).unwrap()).unwrap();
    assert!(image.bytes().iter().zip(copy.bytes()).all(|(before, after)| before ^ after < 8));
    assert_eq!(copy.type_def(1), image.type_def(1));
    for row in 2..=copy.rows(Table::TypeDef) {
        let mut ty = copy.type_def(row).unwrap();
        assert_eq!(ty.flags & 7, if copy.enclosing_type(row).unwrap().is_some() { 2 } else { 1 });
        assert!(ty.fields.all(|field| copy.field(field).unwrap().flags & 7 == 6));
        assert!(ty.methods.all(|method| copy.method_def(method).unwrap().flags & 7 == 6));
    }
}
