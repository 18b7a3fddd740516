<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Trials;

use MediaWiki\HTMLForm\HTMLForm;
use MediaWiki\Status\Status;
use Wikimedia\Rdbms\ReadOnlyMode;

/** The admin's statements, for a reader who has seen one of the trial's lists. A second reply replaces the first. */
class Questionnaire {

	public function __construct(
		private readonly Enrolment $enrolment,
		private readonly ExposureStore $exposures,
		private readonly ReadOnlyMode $readOnly
	) {
	}

	public function form( Phrases $say ): HTMLForm {
		$points = [];
		foreach ( range( Trial::POINTS, 1 ) as $point ) {
			$points["footpath-trials-point-$point"] = (string)$point;
		}
		$fields = array_map( static fn ( string $statement ) => [
			'type' => 'radio',
			'label' => $statement,
			'options-messages' => $points + [ 'footpath-trials-skip' => '0' ],
			'default' => '0',
		], $say->trial->statements );
		$names = array_map( static fn ( int $index ) => "statement$index", array_keys( $fields ) );
		return HTMLForm::factory( 'codex', array_combine( $names, $fields ), $say->context )
			->setFormIdentifier( 'reply' )
			->setSubmitTextMsg( 'footpath-trials-send' )
			->setSubmitCallback( fn ( array $answers ) => $this->reply( $say, array_map( 'intval', $answers ) ) );
	}

	/** @param int[] $points */
	private function reply( Phrases $say, array $points ): Status {
		if ( $this->readOnly->isReadOnly() ) {
			throw new ReadOnlyError();
		}
		if ( !array_filter( $points ) ) {
			return Status::newFatal( 'footpath-trials-unanswered' );
		}
		$reader = $this->enrolment->participant( $say->trial, $say->context );
		return $reader && $this->exposures->noteReply( $reader, $points )
			? Status::newGood()
			: Status::newFatal( 'footpath-trials-outsider' );
	}
}
