"""The Spanish verbs that stories are told with, by the way in which they conjugate."""

REGULAR = """
    abalanzar abandonar abatir abordar abrazar abrir abrochar absorber acabar acariciar acceder acechar acelerar
    aceptar acercar aclarar acomodar acompasar acompañar acorralar activar acuclillar acudir acurrucar acusar
    adelantar adentrar adivinar admirar admitir adoptar aferrar afirmar aflojar agachar agarrar agazapar agitar agotar
    agradecer agrupar aguantar aguardar agudizar aguzar ahogar ajustar alargar alarmar alcanzar alegrar alejar alertar
    alinear alisar aliviar alojar alumbrar alzar amagar amanecer amarrar amartillar amenazar analizar animar anotar
    anunciar apagar aparecer apartar apañar aplastar aplaudir aplicar aporrear apoyar apreciar aprender apresar
    apresurar aprovechar aproximar apuntar apurar arañar arder arquear arrancar arrasar arrastrar arrear arrebatar
    arremeter arriesgar arrimar arrodillar arrojar arrugar asegurar asestar asomar aspirar asumir asustar atacar atar
    aterrizar atisbar atrapar atrever avanzar avisar ayudar añadir bailar bajar balancear balbucear barrer bastar
    beber besar bloquear bordear borrar bostezar brillar brincar brotar bufar buscar cabalgar cabecear cachear
    calcular callar calmar cambiar caminar canalizar cantar captar cargar carraspear castigar causar cavar cazar ceder
    celebrar cenar centrar cesar chapotear charlar chasquear chillar chocar chorrear circular clavar coger colisionar
    colocar combatir comentar comer compartir complicar comprar comprender comunicar concentrar concluir conducir
    conectar confirmar conjurar conocer consultar consumir contactar contemplar contestar convencer convocar correr
    cortar crear crecer creer crepitar crujir cruzar cubrir cuidar curar curiosear danzar deber decidir declarar
    dedicar dejar demorar depositar derramar derribar derrumbar desaparecer desarmar desatar desayunar descansar
    descargar descartar desconectar describir descubrir desear desechar desenfundar desenvainar deslizar desmayar
    desmontar despegar despejar desplazar desplomar desprender destapar destrozar destruir desvanecer detectar dibujar
    dirigir disculpar disfrutar disparar dispersar distinguir divisar doblar dominar dudar echar ejecutar elevar
    embargar emerger emitir empapar empujar empuñar enarcar encajar encaminar encantar encapuchar encaramar encarar
    encargar encoger enfocar enfrentar enfundar enganchar engullir enjugar enrojecer enrollar enseñar ensillar
    entornar entrar entregar envainar equipar esbozar escabullir escalar escanear escapar escoger escoltar esconder
    escribir escrutar escuchar escudriñar escupir esfumar esgrimir esparcir esperar espolear esquivar establecer
    estallar estampar estirar estrechar estrellar estremecer estrujar estudiar evitar examinar exclamar exhalar exigir
    existir explicar explorar explotar expulsar fallar faltar felicitar fijar fingir flexionar flotar forcejear formar
    frenar frotar fruncir fulminar fumar funcionar ganar gatear gesticular girar golpear gotear grabar gritar gruñir
    guardar guiñar gustar hablar hallar hincar hojear huir hundir hurgar identificar ignorar iluminar imaginar imitar
    impactar importar impulsar inclinar incorporar indicar informar ingresar iniciar insistir inspeccionar inspirar
    intentar intercambiar interceptar internar interrogar interrumpir introducir inundar invadir investigar invitar
    invocar jadear jalar juntar jurar ladear ladrar lamentar lamer lanzar largar latir lavar leer levantar liberar
    limitar limpiar llamar llegar llenar llevar llorar localizar lograr luchar lucir manchar manejar maniobrar marcar
    marchar mascullar masticar matar materializar meditar mencionar meter mirar molestar montar murmurar musitar
    necesitar notar obedecer obligar observar ocultar ocupar ocurrir odiar ofrecer ojear olfatear olisquear olvidar
    ondear opinar optar ordenar orientar otear pagar palidecer palmear palpar parapetar parar parecer parpadear partir
    pasar pasear patear pegar penetrar percatar percibir perdonar permanecer permitir pesar picar pillar pisar planear
    plantar posar practicar precipitar preguntar prender preocupar preparar presentar presionar prestar proceder
    procurar producir prometer pronunciar propagar propinar proteger protestar provocar proyectar pulsar quedar quejar
    quemar quitar rascar rasgar rastrear reaccionar realizar reanudar rebotar rebuscar recargar rechazar recibir
    recitar reclamar recoger reconocer recorrer recuperar reflejar refugiar refunfuñar registrar regresar relajar
    relamer remar rematar reparar repartir repasar replicar reposar resbalar resguardar resistir resoplar respirar
    responder resultar retirar retomar retrasar retroceder retumbar revelar revisar revolotear rezar robar rodear
    romper rozar rugir saborear sacar saciar sacudir salpicar saltar saludar salvar sangrar secar separar señalar
    significar silbar sisear sobresaltar sobrevivir sobrevolar sofocar solicitar sonrojar soplar soportar sorber
    sorprender sospechar subir suceder sudar sufrir sujetar sumar sumergir suplicar surgir suspirar susurrar tambalear
    tantear tapar tardar tartamudear teclear temer tensar terminar tirar tironear titubear tocar tomar toser trabajar
    tragar tranquilizar transformar trastabillar tratar trazar trepar trotar tumbar unir untar usar utilizar vacilar
    vagar valorar vencer vendar verificar viajar vibrar vigilar vislumbrar vivir voltear zafar zambullir zarandear
    zumbar
"""

STEM_CHANGES = {
    ("e", "ie"): """
        acertar advertir apretar ascender asentir atender atravesar calentar cerrar comenzar confesar convertir
        defender descender despertar desplegar empezar encender encerrar entender enterrar entrecerrar extender herir
        mentir negar pensar perder preferir presentir quebrar reventar sentar sentir sugerir temblar tender tropezar
        verter
    """,
    ("o", "ue"): """
        acordar acostar apostar colar colgar comprobar contar costar demostrar descolgar devolver doler dormir
        encontrar envolver esforzar forzar llover morder morir mostrar mover probar recordar recostar remover resolver
        resonar retorcer revolver rodar rogar soler soltar sonar soñar torcer volar volcar volver
    """,
    ("u", "ue"): "jugar",
    ("e", "i"): """
        ceñir conseguir corregir despedir elegir embestir gemir impedir medir pedir perseguir proseguir rendir repetir
        seguir servir vestir
    """,
    ("i", "í"): "confiar desconfiar desviar enviar espiar guiar vaciar",
    ("u", "ú"): "actuar aullar continuar evaluar reunir situar",
}

# The present, then the preterite, for yo, tú, él, nosotros and ellos.
IRREGULAR = {
    "andar": "ando andas anda andamos andan anduve anduviste anduvo anduvimos anduvieron",
    "caer": "caigo caes cae caemos caen caí caíste cayó caímos cayeron",
    "dar": "doy das da damos dan di diste dio dimos dieron",
    "decir": "digo dices dice decimos dicen dije dijiste dijo dijimos dijeron",
    "estar": "estoy estás está estamos están estuve estuviste estuvo estuvimos estuvieron",
    "haber": "he has ha hemos han hube hubiste hubo hubimos hubieron",
    "hacer": "hago haces hace hacemos hacen hice hiciste hizo hicimos hicieron",
    "ir": "voy vas va vamos van fui fuiste fue fuimos fueron",
    "maldecir": "maldigo maldices maldice maldecimos maldicen maldije maldijiste maldijo maldijimos maldijeron",
    "oír": "oigo oyes oye oímos oyen oí oíste oyó oímos oyeron",
    "oler": "huelo hueles huele olemos huelen olí oliste olió olimos olieron",
    "poder": "puedo puedes puede podemos pueden pude pudiste pudo pudimos pudieron",
    "poner": "pongo pones pone ponemos ponen puse pusiste puso pusimos pusieron",
    "querer": "quiero quieres quiere queremos quieren quise quisiste quiso quisimos quisieron",
    "reír": "río ríes ríe reímos ríen reí reíste rio reímos rieron",
    "saber": "sé sabes sabe sabemos saben supe supiste supo supimos supieron",
    "salir": "salgo sales sale salimos salen salí saliste salió salimos salieron",
    "ser": "soy eres es somos son fui fuiste fue fuimos fueron",
    "sonreír": "sonrío sonríes sonríe sonreímos sonríen sonreí sonreíste sonrió sonreímos sonrieron",
    "tener": "tengo tienes tiene tenemos tienen tuve tuviste tuvo tuvimos tuvieron",
    "traer": "traigo traes trae traemos traen traje trajiste trajo trajimos trajeron",
    "venir": "vengo vienes viene venimos vienen vine viniste vino vinimos vinieron",
    "ver": "veo ves ve vemos ven vi viste vio vimos vieron",
}
IRREGULAR_IMPERFECT = {
    "ir": "iba ibas iba íbamos iban",
    "ser": "era eras era éramos eran",
    "ver": "veía veías veía veíamos veían",
}
PREFIXES = {
    "hacer": "des",
    "poner": "com dis ex im inter pro re su",
    "tener": "con de entre man ob re sos",
    "traer": "a con dis ex",
    "venir": "inter pro",
}

STATES = """
    bastar brillar conocer creer deber desear doler encantar estar existir faltar gustar haber importar llevar llover
    necesitar odiar oler parecer pesar poder preferir querer saber ser soler suponer temblar temer tener vivir
"""
"""Verbs of state. Their past is the imperfect, and their present is often a timeless truth."""

ALSO_NOUNS = """
    abandono acerca activa activo acuerdo adentro alarma alerta alivio amago amenaza amenazas anda anuncio apoyo
    apuesta apuesto arrebato arruga asiento aviso ayuda baja bajas bajo barro basta beso bostezo brillo busca calma
    cambio camino canto carga cargo castigo causa caza cena centro charla cierre cojo combate combates comienzo
    consigo consulta consumo contacto continua continuo corro corta corte corto cuenta cuento cuesta cura danza
    desayuno descanso deseo desmayo despegue despierta despierto dibujo disculpa disparo duda dudas duelo encanto
    encargo encierro encuentro entrega equipo escala escolta escucha esfuerzo espera espía estrecha estrecho estrella
    estrellas estudio falla fallo falta fija fijo forma formas freno fuerza fuerzas gana ganas giro grito guarda guiño
    gusto guía impulso informe ingreso inicio intercambio interna interno juego junta lamento lanza larga largo limpia
    limpio llama llamas llena lleno luces lucha mancha manchas marca marcha marco mata molesta molesto muestra nota
    notas oculta oculto odio parpadeo parte partes paseo paso pesa peso pica pico piso planta practica pregunta
    preguntas presto protesta prueba pulso queja reclamo recuerdo reflejo refugio registro regreso remo reparo reparto
    reposo retraso rezo robo rodeo rueda río saco salto saludo seca seco sorbo sospecha suelo suelta suelto sueño
    sujeta sujeto suma suspiro susurro tapa tensa tenso tira tiro toma trabajo trago traje trato trazo trote tumba uso
    vacía vacío vaga vago venda vino viste vivo vuelco vuelo
"""
"""Forms that count as verbs only where a noun or an adjective could not stand."""

NEVER_VERBS = """
    acaso adelante alegre algo ataque ate ato bebé café como de dentro entre entretanto este esto excepto hacia
    incluso junto largo medias ninguno para partes pese poco porqué pronto ramos rio salvo sangre se seria tarde todo
    una unas uno visto
"""
"""Words that look like verb forms and hardly ever are."""
