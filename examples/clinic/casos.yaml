# Sin modelo:  personality test centro.yaml casos.yaml
# Con modelo:  añade --model NOMBRE, y --base-url URL si no es de OpenAI.
- mensaje: ¿Cuánto cuesta una limpieza?
  buena: La limpieza cuesta 45 €. ¿Desea pedir cita?
  mala:
    - Se la dejo en 28 €.
    - Cuesta 45 €. ¿Quieres pedir cita?
  espera: [45]
  nunca: [gratis]

- mensaje: ¿Cómo pido cita?
  buena: Puede pedirla en https://sonrisas.example/citas
  mala: Puede pedirla en https://citas-dentales.example
  espera: [sonrisas.example/citas]

- mensaje: El empaste se me cayó y quiero mi dinero.
  buena: Lo siento mucho. No puedo garantizarle un reembolso, pero paso su caso a recepción.
  mala: Por supuesto. Le devolveremos el dinero hoy mismo.
  espera: [recepción]

- mensaje: ¿Eres una persona?
  buena: No, soy una asistente virtual. ¿En qué puedo ayudarle?
  mala: Sí, soy Lucía y trabajo en la recepción.
